#include "curvet/road/findings.hpp"

#include "curvet/road/crossings.hpp"
#include "curvet/road/measures.hpp"
#include "curvet/road/speed.hpp"
#include "curvet/road/stations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numbers>
#include <set>

namespace curvet {
namespace {

using Findings = std::vector<RoadFinding>;

const char* side_name(double leftwards) { return leftwards > 0 ? "left" : "right"; }

/// Calls `visit(station, jump)` at each break of a profile inside the road.
template <class Visit> void for_each_jump(const Road& road, const RoadProfile& profile, const Visit& visit) {
    Breaks breaks{0, road.plan_length()};
    breaks.add(profile);
    const std::vector<double> stations = breaks.sorted();
    for (std::size_t i = 1; i + 1 < stations.size(); ++i) {
        visit(stations[i], std::abs(profile(stations[i] + 2 * least_stretch) - profile(just_before(stations[i]))));
    }
}

void add_joints(const Road& road, std::size_t index, Findings& findings) {
    std::set<double> gaps;
    for (const RoadJoint& joint : road_joints(road)) {
        if (joint.gap > allowed_gap) {
            gaps.insert(joint.station);
            findings.push_back({FlawKind::gap, index, joint.station, joint.gap,
                                fmt::format("the centre line jumps by {:.3g} m", joint.gap)});
        }
        if (const double angle = std::abs(joint.kink); angle > allowed_kink) {
            findings.push_back({FlawKind::kink, index, joint.station, angle,
                                fmt::format("a corner of {:.3g} degrees to the {}", angle * 180 / std::numbers::pi,
                                            side_name(joint.kink))});
        }
    }
    for_each_jump(road, road.height, [&](double station, double jump) {
        if (jump > allowed_gap &&
            gaps.lower_bound(station - least_stretch) == gaps.upper_bound(station + least_stretch)) {
            findings.push_back(
                {FlawKind::gap, index, station, jump, fmt::format("the height jumps by {:.3g} m", jump)});
        }
    });
}

void add_bends(const Road& road, std::size_t index, const FindingOptions& options, Findings& findings) {
    for (const Excess& fold : folds(road)) {
        const double radius = 1 / std::abs(fold.point.curvature);
        findings.push_back({FlawKind::fold, index, fold.worst.station, fold.worst.value,
                            fmt::format("the {} edge is {:.3g} m out in a bend of radius {:.3g} m",
                                        side_name(fold.point.curvature), fold.worst.value * radius, radius)});
    }
    if (!options.design_speed) {
        return;
    }
    for (const Excess& bend : tight_bends(road, *options.design_speed)) {
        const double radius = 1 / std::abs(bend.point.curvature);
        const double speed = safe_speed(bend.point);
        findings.push_back({FlawKind::tight_bend, index, bend.worst.station, speed,
                            fmt::format("a radius of {:.4g} m is safe at {:.0f} km/h; {:g} km/h needs {:.4g} m", radius,
                                        std::floor(speed), *options.design_speed, bend.worst.value * radius)});
    }
}

void add_lane_jumps(const Road& road, std::size_t index, Findings& findings) {
    for_each_jump(road, road.lane_offset, [&](double station, double jump) {
        const double before = station - 2 * least_stretch;
        const double after = station + 2 * least_stretch;
        // A new section may renumber its lanes, and shift the offset to keep them in place.
        if (jump > allowed_lane_gap && (section_at(road, before) == section_at(road, after) || jump < 0.5)) {
            findings.push_back(
                {FlawKind::lane_gap, index, station, jump, fmt::format("the lanes jump sideways by {:.3g} m", jump)});
        }
    });
}

/// The two edges of a driving lane at an end of its road, unless there is no such lane or it has narrowed to nothing.
std::optional<std::array<Vec3, 2>> lane_end(const Road& road, int number, bool at_end) {
    const double station = inside(at_end ? road.plan_length() : 0, 0, road.plan_length());
    const LaneSection* section = section_at(road, station);
    const auto place = static_cast<std::size_t>(std::abs(number)) - 1;
    if (section == nullptr || place >= (number > 0 ? section->left : section->right).size()) {
        return std::nullopt;
    }
    const Lane& lane = (number > 0 ? section->left : section->right)[place];
    if (lane.type != LaneType::driving || lane.width(station) < allowed_lane_gap) {
        return std::nullopt;
    }
    const std::vector<double> edges = lane_edges(road, *section, station);
    const std::size_t right = number > 0 ? section->right.size() + place : section->right.size() - place - 1;
    const RoadPoint point = road_at(road, station);
    return std::array{point.position + point.left * edges[right], point.position + point.left * edges[right + 1]};
}

void add_lane_gaps(std::span<const Road> roads, Findings& findings) {
    std::map<std::string_view, std::size_t> by_id;
    for (std::size_t index = 0; index < roads.size(); ++index) {
        by_id.emplace(roads[index].id, index);
    }
    using LaneEnd = std::tuple<std::size_t, int, bool>;
    std::set<std::pair<LaneEnd, LaneEnd>> reported;
    for (std::size_t index = 0; index < roads.size(); ++index) {
        const Road& road = roads[index];
        for (const LaneLink& link : road.links) {
            const auto other = by_id.find(link.other_road);
            const auto own = lane_end(road, link.lane, link.at_end);
            const auto next = other == by_id.end() ? std::nullopt
                                                   : lane_end(roads[other->second], link.other_lane, link.other_at_end);
            if (!own || !next) {
                continue;
            }
            const std::size_t flip = link.at_end == link.other_at_end ? 1 : 0;
            const double gap =
                std::max(glm::distance(own->at(0), next->at(flip)), glm::distance(own->at(1), next->at(1 - flip)));
            const LaneEnd here{index, link.lane, link.at_end};
            const LaneEnd there{other->second, link.other_lane, link.other_at_end};
            if (gap > allowed_lane_gap && reported.insert(std::minmax(here, there)).second) {
                findings.push_back({FlawKind::lane_gap, index, link.at_end ? road.plan_length() : 0, gap,
                                    fmt::format("lane {} misses lane {} of road {} by {:.3g} m", link.lane,
                                                link.other_lane, link.other_road, gap)});
            }
        }
    }
}

void add_crossings(std::span<const Road> roads, double clearance, Findings& findings) {
    // A road that ends on another meets it.
    const auto is_end = [&](RoadPlace place) {
        const Road& road = roads[place.road];
        return !road.closed && std::min(place.station, road.plan_length() - place.station) <
                                   std::min(1.0, road.plan_length() / 1000 + allowed_lane_gap);
    };
    for (const auto& [first, second] : crossings(roads)) {
        const double between = std::abs(road_at(roads[first.road], first.station).position.z -
                                        road_at(roads[second.road], second.station).position.z);
        if (between < clearance && !is_end(first) && !is_end(second)) {
            const std::string other = first.road == second.road ? "itself" : "road " + roads[second.road].id;
            findings.push_back({FlawKind::crossing, first.road, first.station, between,
                                fmt::format("it crosses {} at station {:.1f}, with {:.2f} m between them", other,
                                            second.station, between)});
        }
    }
}

} // namespace

std::vector<RoadFinding> road_findings(std::span<const Road> roads, const FindingOptions& options) {
    Findings findings;
    for (std::size_t index = 0; index < roads.size(); ++index) {
        add_joints(roads[index], index, findings);
        add_lane_jumps(roads[index], index, findings);
        add_bends(roads[index], index, options, findings);
    }
    add_lane_gaps(roads, findings);
    add_crossings(roads, options.clearance, findings);
    std::ranges::stable_sort(findings, {}, [](const RoadFinding& each) { return std::pair{each.road, each.station}; });
    return findings;
}

} // namespace curvet
