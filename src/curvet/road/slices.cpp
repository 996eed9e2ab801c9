#include "curvet/road/slices.hpp"

#include "curvet/road/edge_limits.hpp"
#include "curvet/road/stations.hpp"

#include <algorithm>
#include <numbers>

namespace curvet {
namespace {

bool is_zero(const RoadProfile& profile) {
    return std::ranges::all_of(profile.pieces(), [](const RoadProfile::Piece& piece) {
        return piece.cubic.coefficients == std::array<double, 4>{};
    });
}

double shape_height(const Road& road, double station, double offset) {
    const auto after = std::ranges::upper_bound(road.shapes, station, {}, &CrossShape::station);
    if (after == road.shapes.begin()) {
        return 0;
    }
    const CrossShape& before = *(after - 1);
    return after == road.shapes.end() ? before.height(offset)
                                      : lerp(before.height(offset), after->height(offset),
                                             (station - before.station) / (after->station - before.station));
}

double limit_at(const RoadProfile& limit, double station) { return limit.pieces().empty() ? HUGE_VAL : limit(station); }

} // namespace

Slicer::Slicer(const Road& road)
    : road_(&road), left_limit_(edge_limit(road, 1)), right_limit_(edge_limit(road, -1)),
      is_flat_across_(is_zero(road.left_crossfall) && is_zero(road.right_crossfall) &&
                      std::ranges::all_of(road.shapes, is_zero, &CrossShape::height)) {
    const bool banked = !is_zero(road.bank);
    for (const LaneSection& section : road.sections) {
        for (const Marking& marking : markings_on(section, 0)) {
            right_margin_ = std::max(right_margin_, marking.width / 2 - marking.offset);
        }
        for (const Marking& marking : markings_on(section, lane_count(section))) {
            left_margin_ = std::max(left_margin_, marking.width / 2 + marking.offset);
        }
        for (std::size_t lane = 0; lane < lane_count(section); ++lane) {
            is_flat_across_ = is_flat_across_ && !(banked && lane_at(section, lane).level);
        }
    }
}

std::vector<double> Slicer::breaks(const LaneSection& section) const {
    const auto [from, to] = extent_of(*road_, section);
    Breaks breaks{from, to};
    breaks.add_segments(*road_);
    breaks.add_lanes(*road_, section);
    for (const RoadProfile* profile :
         {&road_->height, &road_->bank, &road_->left_crossfall, &road_->right_crossfall, &left_limit_, &right_limit_}) {
        breaks.add(*profile);
    }
    for (auto shape = std::ranges::upper_bound(road_->shapes, from, {}, &CrossShape::station);
         shape != road_->shapes.end() && shape->station < to; ++shape) {
        breaks.add(shape->station);
    }
    for (std::size_t edge = 0; edge <= lane_count(section); ++edge) {
        for (const Marking& marking : markings_on(section, edge)) {
            breaks.add(marking.start);
            breaks.add(marking.end);
        }
    }
    return breaks.sorted();
}

Slice Slicer::at(const LaneSection& section, double station) const {
    const RoadPoint point = road_at(*road_, station);
    Slice slice{
        .frames = {}, .edges = lane_edges(*road_, section, station), .drawn_edges = {}, .heading = Vec2{point.forward}};
    slice.frames = is_flat_across_ ? std::vector{SliceFrame{point.position, point.left}}
                                   : lane_frames(section, station, point, slice.edges);
    slice.drawn_edges = slice.edges;
    slice.drawn_edges.front() -= right_margin_;
    slice.drawn_edges.back() += left_margin_;
    const double least = -limit_at(right_limit_, station);
    const double most = limit_at(left_limit_, station);
    for (double& edge : slice.drawn_edges) {
        edge = std::min(std::max(edge, least), most);
    }
    return slice;
}

/// Builds each side outwards from where the two meet, so that each lane starts on the edge of the one before.
std::vector<SliceFrame> Slicer::lane_frames(const LaneSection& section, double station, const RoadPoint& point,
                                            const std::vector<double>& edges) const {
    const Vec2 level = perpendicular(glm::normalize(Vec2{point.forward}));
    const auto rolled = [&](double angle) { return Vec3{level * std::cos(angle), std::sin(angle)}; };
    const Vec3 up = rolled(point.bank + std::numbers::pi / 2);
    const std::size_t middle = section.right.size();
    std::vector<SliceFrame> frames(lane_count(section));
    for (const bool left : {false, true}) {
        const double fall = left ? -road_->left_crossfall(station) : road_->right_crossfall(station);
        Vec3 corner = point.position + point.left * edges[middle] + up * shape_height(*road_, station, edges[middle]);
        for (std::size_t i = 0; i < (left ? section.left : section.right).size(); ++i) {
            const std::size_t lane = left ? middle + i : middle - 1 - i;
            const double inner = edges[left ? lane : lane + 1];
            const double outer = edges[left ? lane + 1 : lane];
            const double width = std::copysign(std::max(std::abs(outer - inner), 1e-6), left ? 1.0 : -1.0);
            const double rise = shape_height(*road_, station, inner + width) - shape_height(*road_, station, inner);
            const Vec3 across =
                lane_at(section, lane).level ? rolled(0) : point.left + up * (std::tan(fall) + rise / width);
            frames[lane] = {corner - across * inner, across};
            corner += across * (outer - inner);
        }
    }
    return frames;
}

} // namespace curvet
