#pragma once

#include "curvet/scene/scene.hpp"

namespace curvet {

[[nodiscard]] inline double value_at(const RibbonValue& value, double u) {
    return Cubic2{{Vec2{value[0]}, Vec2{value[1]}, Vec2{value[2]}, Vec2{value[3]}}}(u).x;
}

/// A straight line across a strip.
struct Rung {
    std::array<Vec3, 2> ends{};
    std::array<double, 2> offsets{}; ///< The t of each, the lesser first.
    Vec3 normal{0, 0, 1};            ///< The unit vector along spine' x across.
    double station = 0;
};

/// A lane, a solid mark or one dash, as the quadrilaterals between its rungs.
struct Strip {
    std::vector<Rung> rungs{};
    Color color{};
    std::optional<std::size_t> lane{}; ///< Its index. A mark has none.
};

/// Lanes and then marks, within about `tolerance` of the truth. All have their rungs on the same lines across, so lanes
/// leave no cracks. Those with no width are left out. Throws InputError if there would be too many dashes.
[[nodiscard]] std::vector<Strip> strips_of(const Ribbon& ribbon, double tolerance);

/// Points along both outer edges, whose box is nearly that of the ribbon.
[[nodiscard]] std::vector<Vec3> outline_points(const Ribbon& ribbon);

/// The same picture from above with fills in place of the ribbons, for formats that have none. Each takes its mean
/// colour. Throws InputError for ribbons that are seen through a camera.
[[nodiscard]] Scene with_ribbons_as_fills(Scene scene);

} // namespace curvet
