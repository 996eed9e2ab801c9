#include "curvet/road/edge_limits.hpp"

#include "curvet/road/measures.hpp"
#include "curvet/road/stations.hpp"

#include <algorithm>

namespace curvet {
namespace {

/// Below this a corner's halves overlap too little to show.
constexpr double least_corner = 0.02;
/// A part of the road further along than this many times the edge's offset is another stretch, not the same bend.
constexpr double bend_span = 3;

struct Sample {
    double station;
    Vec2 position;
    Vec2 inwards;
    double curvature; ///< Towards this side.
    double squeeze;   ///< The cosine of the bank.
    double reach;     ///< The edge's offset.
};

double reach_at(const Road& road, double station, double side) {
    const std::vector<double> edges = lane_edges(road, *section_at(road, station), station);
    return side > 0 ? edges.back() : -edges.front();
}

/// Stations around a stretch. They are multiples of a power of two, so that those of stretches that overlap coincide.
void add_stations(const Road& road, double from, double to, double reach, std::vector<double>& stations) {
    if (!(reach > 0)) {
        return;
    }
    const double length = road.plan_length();
    const double margin = std::min(bend_span * reach, length);
    const double step = std::exp2(std::floor(std::log2(std::max(reach / 16, (to - from) / 1e4))));
    const double first = std::floor((from - margin) / step);
    for (int i = 0; i <= static_cast<int>((to - from + 2 * margin) / step) + 1; ++i) {
        const double station = (first + i) * step;
        stations.push_back(road.closed ? station - length * std::floor(station / length) : station);
    }
    for (auto segment = std::ranges::lower_bound(road.segments, from - margin, {}, &RoadSegment::start);
         segment != road.segments.end() && segment->start <= to + margin; ++segment) {
        stations.push_back(segment->start);
    }
}

std::vector<Sample> samples_near_folds(const Road& road, double side) {
    std::vector<double> wanted;
    for (const Excess& fold : folds(road)) {
        if (fold.point.curvature * side > 0) {
            wanted.push_back(fold.worst.station);
            add_stations(road, fold.from, fold.to, fold.worst.value / std::abs(fold.point.curvature), wanted);
        }
    }
    std::vector<double> corners;
    for (const RoadJoint& joint : road_joints(road)) {
        if (joint.kink * side > least_corner) {
            corners.push_back(joint.station);
            add_stations(road, joint.station, joint.station, reach_at(road, joint.station, side), wanted);
        }
    }
    if (wanted.empty()) {
        return {};
    }
    Breaks breaks{0, road.plan_length()};
    std::ranges::for_each(wanted, [&](double station) { breaks.add(station); });
    std::vector<Sample> samples;
    for (const double station : breaks.sorted()) {
        const RoadPoint point = road_at(road, station + 2 * least_stretch);
        const RoadPoint before = road_at(road, station - 2 * least_stretch);
        const double turn = station == 0 && road.closed ? road.plan_length() : station;
        const auto corner = std::ranges::lower_bound(corners, turn - least_stretch);
        const bool at_corner = corner != corners.end() && *corner <= turn + least_stretch;
        samples.push_back({station, Vec2{point.position}, perpendicular(glm::normalize(Vec2{point.forward})) * side,
                           at_corner ? HUGE_VAL : std::max(point.curvature * side, before.curvature * side),
                           std::max(std::abs(std::cos(point.bank)), 1e-9), reach_at(road, station, side)});
    }
    return samples;
}

/// The radius of the largest circle that touches the centre line at one sample and holds none of its neighbours.
double free_radius(const Road& road, std::span<const Sample> samples, std::size_t index) {
    const Sample& own = samples[index];
    double radius = HUGE_VAL;
    for (const std::size_t stride : {std::size_t{1}, samples.size() - 1}) {
        double apart = 0;
        std::size_t at = index;
        for (std::size_t count = 1; count < samples.size() && apart <= bend_span * own.reach; ++count) {
            const std::size_t next = (at + stride) % samples.size();
            const bool wraps = stride == 1 ? next < at : next > at;
            if (wraps && !road.closed) {
                break;
            }
            apart += wraps ? 0 : std::abs(samples[next].station - samples[at].station);
            at = next;
            const Vec2 chord = samples[at].position - own.position;
            // A gap in the centre line, small as it is, would pass for a tight bend between near samples.
            if (const double inwards = glm::dot(chord, own.inwards); inwards > 1e-3 && apart <= bend_span * own.reach) {
                radius = std::min(radius, glm::dot(chord, chord) / (2 * inwards));
            }
        }
    }
    return radius;
}

} // namespace

RoadProfile edge_limit(const Road& road, double side) {
    const std::vector<Sample> samples = samples_near_folds(road, side);
    std::vector<double> limits;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        // The halves overlap a little, so that no crack opens between them.
        const double mitre = 1.01 * free_radius(road, samples, i);
        const double fold = samples[i].curvature > 0 ? 0.999 / samples[i].curvature : HUGE_VAL;
        limits.push_back(std::min(mitre, fold) / samples[i].squeeze);
    }
    // Clear of the edge and of any marking on it.
    const auto clear = [&](std::size_t i) { return 1.05 * std::max(samples[i].reach, 0.0) + 0.25; };
    std::vector<RoadProfile::Piece> pieces;
    for (std::size_t i = 0; i + 1 < samples.size(); ++i) {
        const double length = samples[i + 1].station - samples[i].station;
        const bool neighbours = length < std::max(clear(i), clear(i + 1));
        if (neighbours && (limits[i] < clear(i) || limits[i + 1] < clear(i + 1))) {
            const double from = std::min(limits[i], clear(i));
            const double to = std::min(limits[i + 1], clear(i + 1));
            pieces.push_back({samples[i].station, {{from, (to - from) / length}}});
        } else if (pieces.empty() || std::isfinite(pieces.back().cubic.coefficients[0])) {
            pieces.push_back({samples[i].station, {{HUGE_VAL}}});
        }
    }
    return RoadProfile{std::move(pieces)};
}

} // namespace curvet
