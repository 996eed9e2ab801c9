#pragma once

#include "curvet/road/road.hpp"

#include <algorithm>
#include <span>

namespace curvet {

/// For when a surface is needed and the file gives no width.
inline constexpr double nominal_road_width = 6;

[[nodiscard]] inline bool any_has_lanes(std::span<const Road> roads) {
    return std::ranges::any_of(roads, [](const Road& road) { return !road.sections.empty(); });
}

/// Gives this width, if it is above 0, to the roads that have none.
inline void give_width(std::span<Road> roads, double width) {
    for (Road& road : roads) {
        if (road.sections.empty() && width > 0) {
            road.sections = road_along(polyline<Vec3>({{0, 0, 0}, {1, 0, 0}}), {{width / 2}, {width / 2}}).sections;
        }
    }
}

} // namespace curvet
