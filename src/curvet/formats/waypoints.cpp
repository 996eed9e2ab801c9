#include "curvet/formats/waypoints.hpp"

#include "curvet/curves/catmull_rom.hpp"

#include <algorithm>
#include <numeric>

namespace curvet {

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
    if (closed && waypoints.points.front() == waypoints.points.back()) {
        std::vector<std::size_t> all_but_last(waypoints.points.size() - 1);
        std::iota(all_but_last.begin(), all_but_last.end(), 0U);
        waypoints.keep(all_but_last);
    }
    Road road = road_along(catmull_rom(waypoints.points, {.closed = closed}), waypoints.widths);
    road.id = "0";
    road.spline = "catmull-rom";
    return road;
}

} // namespace curvet
