#pragma once

#include "curvet/curves/point.hpp"

#include <array>
#include <cstddef>
#include <vector>

// A Bézier curve stays inside the convex hull of its control points. Results are indices into the points.
namespace curvet {

/// The corners in the order that turns from +x towards +y. Points on a line give its two ends, and equal points one.
[[nodiscard]] std::vector<std::size_t> convex_hull(const std::vector<Vec2>& points);

using HullTriangle = std::array<std::size_t, 3>;

/// Triangles (a, b, c) for which (b - a) x (c - a) points outwards, in up to quadratic time. No point is outside by
/// more than about 1e-10 of the hull's size. Points in a plane give both sides of their polygon, and points on a line
/// one triangle of no area.
[[nodiscard]] std::vector<HullTriangle> convex_hull(const std::vector<Vec3>& points);

} // namespace curvet
