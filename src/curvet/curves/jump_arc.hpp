#pragma once

#include "curvet/curves/bezier.hpp"

#include <stdexcept>

namespace curvet {

/// +y in 2D and +z in 3D.
template <Point V> [[nodiscard]] V default_up() {
    V up{0.0};
    up[V::length() - 1] = 1;
    return up;
}

/// The quadratic of a jump that peaks `height` above the higher of its ends. Its t is time under constant gravity.
/// Throws std::invalid_argument for a height below 0, or an `up` of no length.
template <Point V> [[nodiscard]] Bezier<V> jump_arc(V from, V to, double height, V up = default_up<V>()) {
    if (!(height >= 0 && glm::length(up) > 0)) {
        throw std::invalid_argument("a jump needs a height of 0 or more, and a direction for up");
    }
    const V unit = glm::normalize(up);
    const double drop = std::abs(glm::dot(to - from, unit));
    // The control point is above the peak by the geometric mean of the peak's heights over the two ends.
    const double lift = drop / 2 + height + std::sqrt(height * (height + drop));
    return Bezier<V>{{from, lerp(from, to, 0.5) + unit * lift, to}};
}

} // namespace curvet
