#pragma once

#include "curvet/curves/cubic.hpp"

#include <array>
#include <cmath>

// Slow measures in extended precision, which share no method with the library's.
namespace curvet::test {

template <Point V> using LongPoint = glm::vec<V::length(), long double>;

/// The point less `origin`, and the velocity, in the Bernstein form.
template <Point V> std::array<LongPoint<V>, 2> long_evaluate(const Cubic<V>& cubic, V origin, long double t) {
    const auto control = [&](std::size_t i) { return LongPoint<V>{cubic.points[i]} - LongPoint<V>{origin}; };
    const long double u = 1 - t;
    return {control(0) * (u * u * u) + control(1) * (3 * u * u * t) + control(2) * (3 * u * t * t) +
                control(3) * (t * t * t),
            (control(1) - control(0)) * (3 * u * u) + (control(2) - control(1)) * (6 * u * t) +
                (control(3) - control(2)) * (3 * t * t)};
}

/// The length up to `end`, by adaptive Simpson's rule with Richardson's step, to rounding in the longest leg.
template <Point V> double true_length(const Cubic<V>& cubic, double end = 1) {
    using Long = long double;
    const auto speed = [&](Long t) { return glm::length(long_evaluate(cubic, cubic.points[0], t)[1]); };
    const Long tolerance = 1e-17L * static_cast<Long>(cubic.hodograph().longest_leg());
    const auto integrate = [&](const auto& self, Long from, Long width, std::array<Long, 3> at, int depth) -> Long {
        const Long left = speed(from + width / 4);
        const Long right = speed(from + width * 3 / 4);
        const Long coarse = width / 6 * (at[0] + 4 * at[1] + at[2]);
        const Long fine = width / 12 * (at[0] + 4 * left + 2 * at[1] + 4 * right + at[2]);
        if (depth > 40 || (depth > 5 && !(std::abs(fine - coarse) > tolerance))) {
            return fine + (fine - coarse) / 15;
        }
        return self(self, from, width / 2, {at[0], left, at[1]}, depth + 1) +
               self(self, from + width / 2, width / 2, {at[1], right, at[2]}, depth + 1);
    };
    const auto width = static_cast<Long>(end);
    return static_cast<double>(integrate(integrate, 0, width, {speed(0), speed(width / 2), speed(width)}, 0));
}

/// The t of the nearest point, by bisecting the slope of the distance between dense samples.
template <Point V> double true_nearest(const Cubic<V>& cubic, V query) {
    using Long = long double;
    constexpr int samples = 1000;
    const auto distance = [&](Long t) { return glm::length(long_evaluate(cubic, query, t)[0]); };
    const auto approaches = [&](Long t) {
        const auto [offset, velocity] = long_evaluate(cubic, query, t);
        return glm::dot(offset, velocity) < 0;
    };
    Long best = distance(0) <= distance(1) ? 0 : 1;
    for (int i = 0; i < samples; ++i) {
        Long from = static_cast<Long>(i) / samples;
        Long to = static_cast<Long>(i + 1) / samples;
        if (!approaches(to) && approaches(from)) {
            for (int halving = 0; halving < 54; ++halving) {
                const Long middle = (from + to) / 2;
                (approaches(middle) ? from : to) = middle;
            }
            best = distance(to) < distance(best) ? to : best;
        }
    }
    return static_cast<double>(best);
}

} // namespace curvet::test
