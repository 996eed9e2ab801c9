#pragma once

#include "curvet/curves/path.hpp"

namespace curvet {

/// Points towards the centre of curvature, with length 1/radius. It is not finite where the curve stands still.
template <Point V> [[nodiscard]] V curvature_vector(const Cubic<V>& cubic, double t) {
    const V velocity = cubic.derivative(t);
    const V acceleration = cubic.second_derivative(t);
    const double speed_squared = glm::dot(velocity, velocity);
    return (acceleration - velocity * (glm::dot(acceleration, velocity) / speed_squared)) / speed_squared;
}

/// One over the radius: 0 all along a straight segment, and infinite where a bent one stands still.
template <Point V> [[nodiscard]] double curvature(const Cubic<V>& cubic, double t);

/// Positive where the curve turns from +x towards +y.
[[nodiscard]] double signed_curvature(const Cubic2& cubic, double t);

/// Whether all control points lie on one line, rounding aside. The curve may still reverse along it.
template <Point V> [[nodiscard]] bool is_collinear(const Cubic<V>& cubic);

/// The smallest radius of curvature: infinite for a straight line, and 0 at a cusp or reversal, or where a bent
/// curve starts or ends at zero speed.
template <Point V> [[nodiscard]] double min_radius(const Cubic<V>& cubic);

/// The smallest radius inside any segment. Corners between segments do not count.
template <Point V> [[nodiscard]] double min_radius(const Path<V>& path);

} // namespace curvet
