#pragma once

#include "curvet/road/road.hpp"

#include <optional>
#include <vector>

namespace curvet {

/// Points along a road. Each list of widths is empty or has a value for each point.
struct Waypoints {
    std::vector<Vec3> points{};
    RoadWidths widths{};
    /// The heights then follow the plan without shaping it, or else each hairpin of a walk would be a cliff.
    bool is_trace = false;

    /// Keeps only the points with these indices, which must rise.
    void keep(const std::vector<std::size_t>& indices);
};

/// A loop ends on its first point, or about one step short of it and heading there.
[[nodiscard]] bool looks_closed(const std::vector<Vec3>& points);

/// The road along the centripetal Catmull-Rom spline. A loop may repeat its first point.
[[nodiscard]] Road road_through(Waypoints waypoints, bool closed);

} // namespace curvet
