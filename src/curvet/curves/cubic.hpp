#pragma once

#include "curvet/curves/hodograph.hpp"

#include <array>
#include <limits>
#include <utility>

namespace curvet {

/// A cubic Bézier segment over t in [0, 1].
template <Point V> struct Cubic {
    std::array<V, 4> points{};

    /// A straight segment at constant speed.
    [[nodiscard]] static Cubic line(V from, V to) {
        return {{from, lerp(from, to, 1.0 / 3), lerp(from, to, 2.0 / 3), to}};
    }

    /// The cubic that equals a quadratic Bézier.
    [[nodiscard]] static Cubic quadratic(V from, V control, V to) {
        return {{from, lerp(from, control, 2.0 / 3), lerp(to, control, 2.0 / 3), to}};
    }

    /// The cubic with these end points and end derivatives.
    [[nodiscard]] static Cubic hermite(V from, V from_tangent, V to, V to_tangent) {
        return {{from, from + from_tangent / 3.0, to - to_tangent / 3.0, to}};
    }

    /// De Casteljau's construction with its own parameter at each level.
    [[nodiscard]] V blossom(double u, double v, double w) const {
        const V a = lerp(points[0], points[1], u);
        const V b = lerp(points[1], points[2], u);
        const V c = lerp(points[2], points[3], u);
        return lerp(lerp(a, b, v), lerp(b, c, v), w);
    }

    [[nodiscard]] V operator()(double t) const { return blossom(t, t, t); }

    [[nodiscard]] Cubic between(double from, double to) const {
        return {{blossom(from, from, from), blossom(from, from, to), blossom(from, to, to), blossom(to, to, to)}};
    }

    [[nodiscard]] std::pair<Cubic, Cubic> split(double t) const { return {between(0, t), between(t, 1)}; }

    [[nodiscard]] Hodograph<V> hodograph() const {
        return {{points[1] - points[0], points[2] - points[1], points[3] - points[2]}};
    }

    [[nodiscard]] V derivative(double t) const { return hodograph()(t) * 3.0; }
    [[nodiscard]] V second_derivative(double t) const { return hodograph().slope(t) * 3.0; }

    /// The largest error that rounding may have left in a difference of control points.
    [[nodiscard]] double rounding_noise() const {
        const V reach = glm::max(glm::abs(points[0]), glm::abs(points[3]));
        return 16 * std::numeric_limits<double>::epsilon() * largest_magnitude(reach);
    }

    /// The hodograph length below which the curve stands still. It is relative, so that every scale behaves alike,
    /// and keeps rounding from inventing hooks and cusps. At 1e-9 a direction just above it is still good to 1e-7.
    [[nodiscard]] double still_speed() const { return glm::max(1e-9 * hodograph().longest_leg(), rounding_noise()); }

    [[nodiscard]] bool is_point() const { return hodograph().longest_leg() <= rounding_noise(); }

    /// The unit tangent. Where the speed is zero it is the direction in which the curve leaves (arrives, at t = 1).
    /// It is zero only if the whole segment is a point.
    [[nodiscard]] V tangent(double t) const {
        const V leaving = hodograph().moving_part(t, 1, still_speed()).start_direction();
        return leaving != V{0.0} ? leaving : hodograph().moving_part(0, 1, still_speed()).end_direction();
    }

    bool operator==(const Cubic&) const = default;
};

using Cubic2 = Cubic<Vec2>;
using Cubic3 = Cubic<Vec3>;

} // namespace curvet
