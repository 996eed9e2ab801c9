#include "curvet/formats/waypoints.hpp"

#include "curvet/curves/catmull_rom.hpp"

#include <algorithm>
#include <numeric>

namespace curvet {
namespace {

/// Points within this share of a road's width are in one place.
constexpr double repeat_share = 0.002;

/// The spline through the points in plan, with a grade at each that lies between those of its chords.
Path3 draped_spline(const std::vector<Vec3>& points, bool closed) {
    std::vector<Vec3> flat = points;
    std::vector<double> heights;
    heights.reserve(points.size());
    for (Vec3& point : flat) {
        heights.push_back(std::exchange(point.z, 0));
    }
    const Path3 path = catmull_rom(flat, {.closed = closed});
    const Road level = road_along(path);
    const RoadProfile height = at_knots(level, heights);
    std::vector<Vec3> controls = path.control_points();
    for (std::size_t knot = 0; knot <= level.segments.size(); ++knot) {
        const double grade = height.slope(knot > 0 ? level.segments[knot - 1].end : 0);
        const Vec2 place{controls[3 * knot]};
        for (std::size_t i = std::max(3 * knot, std::size_t{1}) - 1; i <= 3 * knot + 1 && i < controls.size(); ++i) {
            const double ahead = glm::distance(Vec2{controls[i]}, place) * (i < 3 * knot ? -1 : 1);
            controls[i].z = heights[knot % heights.size()] + grade * ahead;
        }
    }
    return Path3{std::move(controls), closed};
}

/// A point that nearly repeats would make the road swerve on the spot. The two ends stay.
void drop_near_repeats(Waypoints& waypoints) {
    const std::vector<Vec3>& points = waypoints.points;
    const auto are_apart = [&](std::size_t a, std::size_t b) {
        return glm::distance(points[a], points[b]) >
               repeat_share * (waypoints.widths.left[b] + waypoints.widths.right[b]);
    };
    const std::size_t last = points.size() - 1;
    std::vector<std::size_t> kept{0};
    for (std::size_t i = 1; i < last; ++i) {
        if (are_apart(kept.back(), i) && are_apart(i, last)) {
            kept.push_back(i);
        }
    }
    kept.push_back(last);
    waypoints.keep(kept);
}

} // namespace

void Waypoints::keep(const std::vector<std::size_t>& indices) {
    const auto thin = [&](auto& values) {
        if (!values.empty()) {
            std::ranges::transform(indices, values.begin(), [&](std::size_t index) { return values[index]; });
            values.resize(indices.size());
        }
    };
    thin(points);
    thin(widths.left);
    thin(widths.right);
    thin(widths.bank);
}

bool looks_closed(const std::vector<Vec3>& points) {
    if (points.size() >= 4 && points.front() == points.back()) {
        return true;
    }
    if (points.size() < 8) {
        return false;
    }
    const Vec3 last_step = points.back() - points[points.size() - 2];
    const Vec3 first_step = points[1] - points.front();
    const Vec3 gap = points.front() - points.back();
    const auto leads_on = [&](Vec3 step) { return glm::dot(step, gap) > 0.7 * glm::length(step) * glm::length(gap); };
    return glm::length(gap) <= 1.5 * std::max(glm::length(last_step), glm::length(first_step)) && leads_on(last_step) &&
           leads_on(first_step);
}

Road road_through(Waypoints waypoints, bool closed) {
    double same_place = 0;
    if (!waypoints.widths.left.empty()) {
        drop_near_repeats(waypoints);
        same_place = repeat_share * (waypoints.widths.left.back() + waypoints.widths.right.back());
    }
    if (closed && glm::distance(waypoints.points.front(), waypoints.points.back()) <= same_place) {
        std::vector<std::size_t> all_but_last(waypoints.points.size() - 1);
        std::iota(all_but_last.begin(), all_but_last.end(), 0U);
        waypoints.keep(all_but_last);
    }
    Road road = road_along(waypoints.is_trace ? draped_spline(waypoints.points, closed)
                                              : catmull_rom(waypoints.points, {.closed = closed}),
                           waypoints.widths);
    road.id = "0";
    road.spline = "catmull-rom";
    return road;
}

} // namespace curvet
