#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cmath>
#include <concepts>

namespace curvet {

using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;

template <class V>
concept Point = std::same_as<V, Vec2> || std::same_as<V, Vec3>;

/// The z component of the 3D cross product.
[[nodiscard]] inline double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

/// A quarter turn from +x towards +y.
[[nodiscard]] inline Vec2 perpendicular(Vec2 v) { return {-v.y, v.x}; }

/// The turn from direction `a` to direction `b`, in [-pi, pi].
[[nodiscard]] inline double signed_angle(Vec2 a, Vec2 b) { return std::atan2(cross(a, b), glm::dot(a, b)); }

template <Point V> [[nodiscard]] Vec3 to_3d(V v) {
    if constexpr (std::same_as<V, Vec2>) {
        return {v, 0.0};
    } else {
        return v;
    }
}

/// Exact at t = 0 and t = 1, and exact for every t when a equals b.
template <class T> [[nodiscard]] T lerp(T a, T b, double t) {
    return t < 0.5 ? a + (b - a) * t : b - (b - a) * (1 - t);
}

template <Point V> [[nodiscard]] double largest_magnitude(V v) {
    const Vec3 magnitude = glm::abs(to_3d(v));
    return glm::max(magnitude.x, glm::max(magnitude.y, magnitude.z));
}

} // namespace curvet
