#include "curvet/road/road.hpp"

#include "curvet/curves/arc_length.hpp"
#include "curvet/curves/curvature.hpp"
#include "curvet/road/stations.hpp"
#include "curvet/scene/errors.hpp"

#include <algorithm>

namespace curvet {
namespace {

/// Stands for that of a cusp, so that its product with 0 is 0.
constexpr double max_curvature = 1e30;

Vec2 direction(double heading) { return {std::cos(heading), std::sin(heading)}; }

double heading_after(const Clothoid& clothoid, double distance) {
    return clothoid.heading + distance * (clothoid.curvature + distance * clothoid.sharpness / 2);
}

/// Integrates the heading, which unlike Fresnel's forms holds as the sharpness goes to 0. Five-point Gauss-Legendre
/// quadrature is good to rounding on steps that turn by half a radian.
Vec2 advance(const Clothoid& clothoid, double distance) {
    if (clothoid.sharpness == 0) {
        const double half = clothoid.curvature * distance / 2;
        return direction(clothoid.heading + half) * (half == 0 ? distance : distance * std::sin(half) / half);
    }
    constexpr std::array<std::array<double, 2>, 5> rule{{{-0.906179845938664, 0.23692688505618908},
                                                         {-0.5384693101056831, 0.47862867049936647},
                                                         {0, 0.5688888888888889},
                                                         {0.5384693101056831, 0.47862867049936647},
                                                         {0.906179845938664, 0.23692688505618908}}};
    const double turn = (std::abs(clothoid.curvature) + 4 * std::abs(clothoid.sharpness * distance)) * distance;
    const int steps = 1 + static_cast<int>(std::min(2 * std::abs(turn), 4096.0));
    const double half_step = distance / steps / 2;
    Vec2 sum{0.0};
    for (int step = 0; step < steps; ++step) {
        for (const auto& [node, weight] : rule) {
            sum += weight * direction(heading_after(clothoid, (2 * step + 1 + node) * half_step));
        }
    }
    return sum * half_step;
}

} // namespace

RoadProfile at_knots(const Road& road, std::vector<double> values) {
    if (values.size() <= 1) {
        return values.empty() ? RoadProfile{} : RoadProfile{values.front()};
    }
    const std::size_t knots = road.segments.size() + (road.closed ? 0 : 1);
    if (values.size() != knots) {
        throw InputError("expected one value, or one for each of the " + std::to_string(knots) + " points");
    }
    std::vector<double> stations{0};
    std::ranges::transform(road.segments, std::back_inserter(stations), &RoadSegment::end);
    values.resize(stations.size(), values.front());
    return RoadProfile::through(stations, values, road.closed);
}

Lane edged_lane(RoadProfile width) {
    double widest = 0;
    for (const RoadProfile::Piece& piece : width.pieces()) {
        widest = std::max(widest, piece.cubic(0));
    }
    const double line = widest > 0 ? std::min(Marking{}.width, widest / 16) : Marking{}.width;
    return {.width = std::move(width), .markings = {{.width = line}}};
}

Road road_along(const Path3& centre_line, const RoadWidths& widths) {
    Road road{.closed = centre_line.closed()};
    for (std::size_t i = 0; i < centre_line.segment_count(); ++i) {
        const Cubic3 cubic = centre_line.segment(i);
        const double start = i > 0 ? road.plan_length() : 0;
        road.segments.push_back({start, start + arc_length(plan(cubic)), cubic});
    }
    road.bank = at_knots(road, widths.bank);
    if (widths.left.empty() && widths.right.empty()) {
        return road;
    }
    const auto side = [&](const std::vector<double>& values) {
        if (std::ranges::any_of(values, [](double width) { return !(width >= 0); })) {
            throw InputError("a road's width cannot be below 0");
        }
        return std::vector{edged_lane(at_knots(road, values))};
    };
    road.sections.push_back({.left = side(widths.left), .right = side(widths.right)});
    return road;
}

RoadPoint point_on(const Road& road, const RoadSegment& segment, double station) {
    RoadPoint point;
    Vec2 heading{1, 0};
    const double distance = station - segment.start;
    if (const auto* clothoid = std::get_if<Clothoid>(&segment.shape)) {
        point.position = {clothoid->start + advance(*clothoid, distance), 0};
        point.curvature = clothoid->curvature + clothoid->sharpness * distance;
        heading = direction(heading_after(*clothoid, distance));
    } else {
        const auto& cubic = std::get<Cubic3>(segment.shape);
        const Cubic2 flat = plan(cubic);
        double t = distance > 0 ? 1 : 0;
        if (distance > 0 && station < segment.end) {
            t = parameter_at_length(flat, arc_length(flat) * distance / (segment.end - segment.start));
        }
        const Vec3 tangent = cubic.tangent(t);
        point.position = cubic(t);
        if (!flat.is_point()) {
            heading = flat.tangent(t);
            point.curvature = std::clamp(signed_curvature(flat, t), -max_curvature, max_curvature);
            point.grade = tangent.z / std::max(glm::length(Vec2{tangent}), 1e-9);
        }
    }
    point.position.z += road.height(station);
    point.grade += road.height.slope(station);
    point.bank = road.bank(station);
    point.forward = glm::normalize(Vec3{heading, point.grade});
    point.left = {perpendicular(heading) * std::cos(point.bank), std::sin(point.bank)};
    return point;
}

const RoadSegment& segment_at(const Road& road, double station) {
    const double inside = std::min(station, just_before(road.plan_length()));
    return *std::ranges::upper_bound(road.segments.begin(), road.segments.end() - 1, inside, {}, &RoadSegment::end);
}

RoadPoint road_at(const Road& road, double station) {
    const double length = road.plan_length();
    if (road.closed && length > 0 && (station < 0 || station > length)) {
        station -= length * std::floor(station / length);
    }
    station = std::clamp(station, 0.0, length);
    return point_on(road, segment_at(road, station), station);
}

const LaneSection* section_at(const Road& road, double station) {
    if (road.sections.empty()) {
        return nullptr;
    }
    return &*(
        std::ranges::upper_bound(road.sections.begin() + 1, road.sections.end(), station, {}, &LaneSection::start) - 1);
}

std::vector<double> lane_edges(const Road& road, const LaneSection& section, double station) {
    const std::size_t middle = section.right.size();
    std::vector<double> edges(middle + 1 + section.left.size(), road.lane_offset(station));
    for (std::size_t i = 0; i < middle; ++i) {
        edges[middle - i - 1] = edges[middle - i] - std::max(section.right[i].width(station), 0.0);
    }
    for (std::size_t i = 0; i < section.left.size(); ++i) {
        edges[middle + i + 1] = edges[middle + i] + std::max(section.left[i].width(station), 0.0);
    }
    return edges;
}

Path3 centre_path(const Road& road, double tolerance) {
    std::vector<Vec3> points;
    for (const RoadSegment& segment : centre_cubics(road, tolerance)) {
        append_segment(points, std::get<Cubic3>(segment.shape));
    }
    return Path3{std::move(points), road.closed};
}

} // namespace curvet
