#include "curvet/road/stations.hpp"

#include <algorithm>

namespace curvet {
namespace {

/// Hermite's cubic errs most in its middle. The quarters catch an error that changes sign there.
void fit_centre(const Road& road, const RoadSegment& segment, double from, double to, double tolerance, int depth,
                std::vector<RoadSegment>& fitted) {
    const auto end_at = [&](double station) {
        RoadPoint point = point_on(road, segment, station);
        const RoadProfile::Piece height = road.height.piece_at((from + to) / 2);
        point.position.z += height.cubic(station - height.start) - road.height(station);
        point.grade += height.cubic.derivative()(station - height.start) - road.height.slope(station);
        return std::pair{point.position, Vec3{glm::normalize(Vec2{point.forward}), point.grade} * (to - from)};
    };
    const auto [first, leaving] = end_at(from);
    const auto [last, arriving] = end_at(to);
    const Cubic3 cubic = Cubic3::hermite(first, leaving, last, arriving);
    const bool fits = std::ranges::all_of(std::array{0.5, 0.25, 0.75}, [&](double t) {
        return glm::distance(cubic(t), point_on(road, segment, lerp(from, to, t)).position) <=
               tolerance + cubic.rounding_noise();
    });
    if (fits || depth == 0) {
        fitted.push_back({from, to, cubic});
    } else {
        fit_centre(road, segment, from, (from + to) / 2, tolerance, depth - 1, fitted);
        fit_centre(road, segment, (from + to) / 2, to, tolerance, depth - 1, fitted);
    }
}

} // namespace

std::pair<double, double> extent_of(const Road& road, const LaneSection& section) {
    const auto on_road = [&](double station) { return std::clamp(station, 0.0, road.plan_length()); };
    return {&section == &road.sections.front() ? 0 : on_road(section.start),
            &section == &road.sections.back() ? road.plan_length() : on_road((&section + 1)->start)};
}

void Breaks::add(double station) {
    if (station > from_ && station < to_) {
        stations_.push_back(station);
    }
}

void Breaks::add(const RoadProfile& profile) {
    const auto& pieces = profile.pieces();
    for (auto piece = std::ranges::upper_bound(pieces, from_, {}, &RoadProfile::Piece::start);
         piece != pieces.end() && piece->start < to_; ++piece) {
        add(piece->start);
    }
}

void Breaks::add_segments(const Road& road) {
    for (auto segment = std::ranges::upper_bound(road.segments, from_, {}, &RoadSegment::start);
         segment != road.segments.end() && segment->start < to_; ++segment) {
        add(segment->start);
    }
}

void Breaks::add_lanes(const Road& road, const LaneSection& section) {
    add(road.lane_offset);
    for (const auto* side : {&section.left, &section.right}) {
        for (const Lane& lane : *side) {
            add(lane.width);
        }
    }
}

std::vector<double> Breaks::sorted() {
    std::ranges::sort(stations_);
    std::vector<double> kept{from_};
    for (const double station : stations_) {
        if (station - kept.back() > least_stretch && to_ - station > least_stretch) {
            kept.push_back(station);
        }
    }
    kept.push_back(to_);
    return kept;
}

std::vector<RoadSegment> fitted_cubics(const Road& road, double tolerance) {
    std::vector<RoadSegment> fitted;
    for (const RoadSegment& segment : road.segments) {
        if (is_own_cubic(road, segment)) {
            fitted.push_back(segment);
            continue;
        }
        Breaks breaks{segment.start, segment.end};
        breaks.add(road.height);
        const std::vector<double> stations = breaks.sorted();
        for (std::size_t i = 0; i + 1 < stations.size(); ++i) {
            fit_centre(road, segment, stations[i], stations[i + 1], tolerance, 14, fitted);
        }
    }
    return fitted;
}

std::vector<RoadSegment> centre_cubics(const Road& road, double tolerance) {
    const std::vector<RoadSegment> fitted = fitted_cubics(road, tolerance);
    std::vector<RoadSegment> joined;
    const auto lead_to = [&](double station, Vec3 point) {
        auto& points = std::get<Cubic3>(joined.back().shape).points;
        if (const Vec3 end = points[3]; glm::distance(end, point) > tolerance) {
            joined.push_back({station, station, Cubic3::line(end, point)});
        } else {
            points[2] += point - end;
            points[3] = point;
        }
    };
    for (const RoadSegment& segment : fitted) {
        if (!joined.empty()) {
            lead_to(segment.start, std::get<Cubic3>(segment.shape).points[0]);
        }
        joined.push_back(segment);
    }
    if (road.closed) {
        lead_to(road.plan_length(), std::get<Cubic3>(fitted.front().shape).points[0]);
    }
    return joined;
}

} // namespace curvet
