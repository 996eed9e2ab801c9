#pragma once

#include "curvet/curves/point.hpp"
#include "curvet/curves/polynomial.hpp"

#include <array>

namespace curvet {

/// The derivative of a cubic, divided by three: a quadratic Bézier whose control points are the legs of the cubic's
/// control polygon. Directions come from here because differences of nearby positions would cancel.
template <Point V> struct Hodograph {
    std::array<V, 3> legs{};

    [[nodiscard]] V blossom(double u, double v) const {
        return lerp(lerp(legs[0], legs[1], u), lerp(legs[1], legs[2], u), v);
    }

    [[nodiscard]] V operator()(double t) const { return blossom(t, t); }

    [[nodiscard]] V slope(double t) const { return lerp(legs[1] - legs[0], legs[2] - legs[1], t) * 2.0; }

    /// The same velocities over [from, to]. They are not rescaled to the new parameter.
    [[nodiscard]] Hodograph between(double from, double to) const {
        return {{blossom(from, from), blossom(from, to), blossom(to, to)}};
    }

    [[nodiscard]] Polynomial<2> component(int axis) const {
        return bernstein_quadratic(legs[0][axis], legs[1][axis], legs[2][axis]);
    }

    [[nodiscard]] Polynomial<4> squared_length() const {
        Polynomial<4> sum;
        for (int axis = 0; axis < V::length(); ++axis) {
            sum.add(component(axis) * component(axis));
        }
        return sum;
    }

    /// Where the speed has a minimum or a maximum. Every cusp is among them.
    [[nodiscard]] Roots<3> speed_extrema() const { return sign_changes(squared_length().derivative()); }

    [[nodiscard]] double longest_leg() const {
        return std::sqrt(
            glm::max(glm::dot(legs[0], legs[0]), glm::max(glm::dot(legs[1], legs[1]), glm::dot(legs[2], legs[2]))));
    }

    [[nodiscard]] Hodograph reversed() const { return {{-legs[2], -legs[1], -legs[0]}}; }

    /// Like between(), but an end that is slower than `still` is put at rest, so that it has no direction of its own.
    [[nodiscard]] Hodograph moving_part(double from, double to, double still) const {
        return between(from, to)
            .started_from_rest(still, from > 0)
            .reversed()
            .started_from_rest(still, to < 1)
            .reversed();
    }

    /// The unit tangent at t = 0, from the first leg that is not zero; zero for a curve that is a point.
    [[nodiscard]] V start_direction() const {
        for (const V& leg : legs) {
            if (glm::dot(leg, leg) > 0) {
                return glm::normalize(leg);
            }
        }
        return V{0.0};
    }

    [[nodiscard]] V end_direction() const { return -reversed().start_direction(); }

private:
    /// From rest the middle leg m steers until the last leg d takes over, at a speed of about m^2/d. A cut that just
    /// misses a pause makes such a hook out of nothing, so at a cut it counts only if it gets faster than `still`.
    [[nodiscard]] Hodograph started_from_rest(double still, bool is_cut) const {
        Hodograph result = *this;
        if (glm::dot(legs[0], legs[0]) <= still * still) {
            result.legs[0] = V{0.0};
            if (glm::dot(legs[1], legs[1]) <= still * glm::max(is_cut ? glm::length(legs[2]) : 0, still)) {
                result.legs[1] = V{0.0};
            }
        }
        return result;
    }
};

using Hodograph2 = Hodograph<Vec2>;

} // namespace curvet
