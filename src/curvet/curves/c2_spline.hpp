#pragma once

#include "curvet/curves/path.hpp"

#include <optional>
#include <vector>

namespace curvet {

template <Point V> struct C2Options {
    /// Each segment lasts its chord to this power. At 0 the joints are C2. Above it, which suits uneven spacing,
    /// they are C2 in that time and so G2 in t.
    double alpha = 0;
    /// The derivatives at the ends of an open path. Without one that end is natural: it has no acceleration.
    std::optional<V> start_tangent{};
    std::optional<V> end_tangent{};
    bool closed = false;
};

/// The spline through `points` whose curvature never jumps, with one segment between each pair, in linear time. A
/// repeated point adds a segment of no length and leaves the rest of the curve as if it were written once.
/// Throws std::invalid_argument for no points, alpha outside [0, 1], or end tangents on a closed path.
template <Point V> [[nodiscard]] Path<V> c2_spline(const std::vector<V>& points, const C2Options<V>& options = {});

} // namespace curvet
