#pragma once

#include "curvet/scene/scene.hpp"

#include <span>

// Ribbons that show where things are in space. The ground is level with the bottom of `bounds`.
namespace curvet {

/// A floor under the bounds, ruled at the multiples of `step`.
[[nodiscard]] Ribbon ruled_ground(const Box3& bounds, double step);

/// Grass out to the horizon.
[[nodiscard]] Ribbon open_ground(const Box3& bounds);

/// The ribbon as it would lie on the ground, in one colour.
[[nodiscard]] Ribbon shadow_of(const Ribbon& ribbon, const Box3& bounds, Color color);

/// A level band along a curve.
[[nodiscard]] Ribbon band_along(const Cubic3& curve, double width);

/// Adds thin posts from the ground up to some of the points, which follow curves and must not be far apart.
void add_posts(std::span<const Vec3> points, const Box3& bounds, std::vector<Ribbon>& ribbons);

} // namespace curvet
