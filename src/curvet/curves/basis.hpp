#pragma once

#include "curvet/curves/cubic.hpp"

#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>

#include <array>
#include <stdexcept>

namespace curvet {

/// A cubic is controls x basis x (1, t, t^2, t^3). Column k of the basis weighs the four controls for t^k.
using Basis = glm::dmat4;

template <Point V> using Controls = std::array<V, 4>;

[[nodiscard]] inline Basis bezier_basis() { return {{1, 0, 0, 0}, {-3, 3, 0, 0}, {3, -6, 3, 0}, {-1, 3, -3, 1}}; }

/// The controls are the start, its tangent, the end and its tangent.
[[nodiscard]] inline Basis hermite_basis() { return {{1, 0, 0, 0}, {0, 1, 0, 0}, {-3, -2, 3, -1}, {2, 1, -2, 1}}; }

/// The curve runs from the second control to the third. Tension 0 is Catmull-Rom and 1 gives a straight line.
[[nodiscard]] inline Basis cardinal_basis(double tension = 0) {
    const double s = (1 - tension) / 2;
    return {{0, 1, 0, 0}, {-s, 0, s, 0}, {2 * s, s - 3, 3 - 2 * s, -s}, {-s, 2 - s, s - 2, s}};
}

/// Uniform knots.
[[nodiscard]] inline Basis b_spline_basis() {
    return Basis{{1, 4, 1, 0}, {-3, 0, 3, 0}, {3, -6, 3, 0}, {-1, 3, -3, 1}} / 6.0;
}

template <Point V> [[nodiscard]] V weighted_sum(const Controls<V>& controls, const glm::dvec4& weights) {
    return controls[0] * weights[0] + controls[1] * weights[1] + controls[2] * weights[2] + controls[3] * weights[3];
}

template <Point V> [[nodiscard]] V evaluate(const Controls<V>& controls, const Basis& basis, double t) {
    return weighted_sum(controls, basis * glm::dvec4{1, t, t * t, t * t * t});
}

/// The controls that give the same curve in another basis.
/// Throws std::invalid_argument if `to` cannot give every cubic, as the cardinal basis of tension 1 cannot.
template <Point V>
[[nodiscard]] Controls<V> change_basis(const Controls<V>& controls, const Basis& from, const Basis& to) {
    if (!std::isnormal(glm::determinant(to))) {
        throw std::invalid_argument("the new basis has no inverse");
    }
    const Basis change = from * glm::inverse(to);
    return {weighted_sum(controls, change[0]), weighted_sum(controls, change[1]), weighted_sum(controls, change[2]),
            weighted_sum(controls, change[3])};
}

template <Point V> [[nodiscard]] Cubic<V> to_cubic(const Controls<V>& controls, const Basis& basis) {
    return {change_basis(controls, basis, bezier_basis())};
}

} // namespace curvet
