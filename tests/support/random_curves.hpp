#pragma once

#include "curvet/curves/path.hpp"
#include "support/random.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

namespace curvet::test {

using Dimensions = testing::Types<Vec2, Vec3>;

template <Point V> std::vector<V> random_points(Random& random, std::size_t count) {
    std::vector<V> points(count);
    std::ranges::generate(points, [&] { return random.point<V>(-10, 10); });
    return points;
}

template <Point V> Cubic<V> random_cubic(Random& random) { return Path<V>{random_points<V>(random, 4)}.segment(0); }

template <Point V> Path<V> path_of(const Cubic<V>& cubic) {
    return Path<V>{std::vector<V>(cubic.points.begin(), cubic.points.end())};
}

/// Mostly the kinds that break algorithms, or nearly those: cusps, pauses, ends at rest, lower degrees and lines.
template <Point V> Cubic<V> awkward_cubic(Random& random) {
    Cubic<V> cubic = random_cubic<V>(random);
    auto& [a, b, c, d] = cubic.points;
    const double t = random.between(-0.1, 1.1);
    switch (random.below(8)) {
    case 0:
        b = a;
        c = random.chance(0.5) ? d : c;
        break;
    case 1:
        cubic = Cubic<V>::quadratic(a, b, d);
        break;
    case 2:
        cubic = Cubic<V>::line(a, d);
        break;
    case 3:
        b = lerp(a, d, random.between(-2, 3));
        c = lerp(a, d, random.between(-2, 3));
        break;
    case 4:
        cubic = Cubic<V>{{a, a, b, d}}.between(-t, 1 - t);
        break;
    case 5:
        cubic = Cubic<V>{{a, a, a, d}}.between(-t, 1 - t);
        break;
    default:
        break;
    }
    if (random.chance(0.6)) {
        b += random.point<V>(-1, 1) * random.log_between(1e-12, 1);
    }
    return cubic;
}

} // namespace curvet::test
