#pragma once

#include "curvet/curves/end_rule.hpp"
#include "curvet/curves/point.hpp"

#include <cstddef>
#include <stdexcept>
#include <vector>

namespace curvet {

/// A point that a spline visits, with the chords on either side. Both point forwards.
template <Point V> struct Neighbourhood {
    std::size_t index = 0;
    V before{0.0};
    V after{0.0};
};

/// One for each point but those that `omit` leaves out. The chord beyond an end is zero unless it is mirrored.
/// Throws std::invalid_argument for no points, or for `omit` with fewer than four.
template <Point V>
[[nodiscard]] std::vector<Neighbourhood<V>> neighbourhoods(const std::vector<V>& points, EndRule ends, bool closed) {
    const std::size_t count = points.size();
    const std::size_t omitted = !closed && ends == EndRule::omit ? 1 : 0;
    if (count < 1 + 3 * omitted) {
        throw std::invalid_argument(omitted > 0 ? "a spline that omits its ends needs at least four points"
                                                : "a spline needs at least one point");
    }
    std::vector<Neighbourhood<V>> result;
    result.reserve(count);
    for (std::size_t i = omitted; i + omitted < count; ++i) {
        result.push_back({i, points[i] - points[(i + count - 1) % count], points[(i + 1) % count] - points[i]});
    }
    if (!closed && omitted == 0) {
        result.front().before = ends == EndRule::mirror ? result.front().after : V{0.0};
        result.back().after = ends == EndRule::mirror ? result.back().before : V{0.0};
    }
    return result;
}

} // namespace curvet
