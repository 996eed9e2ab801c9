#pragma once

#include "curvet/curves/places.hpp"

#include <vector>

namespace curvet {

/// A plane in 3D and a line in 2D. Its normal, of any length, points to its front.
template <Point V> struct Plane {
    V point{0.0};
    V normal{0.0};
};

/// The stretches of the path that are in front of the plane or in it, in order.
template <Point V> [[nodiscard]] std::vector<PathRange> clip(const Path<V>& path, const Plane<V>& plane);

/// Where the path goes behind the plane or comes back, in order.
template <Point V> [[nodiscard]] std::vector<PathParameter> crossings(const Path<V>& path, const Plane<V>& plane);

} // namespace curvet
