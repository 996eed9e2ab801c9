#pragma once

#include "curvet/curves/end_rule.hpp"
#include "curvet/curves/path.hpp"

#include <vector>

namespace curvet {

struct BSplineOptions {
    /// `mirror` starts on the first point. So does `zero`, from rest and with one more segment at each end, as d3's
    /// curveBasis does. `repeat` starts a sixth of the way to the second point, and `omit` near it.
    EndRule ends = EndRule::mirror;
    bool closed = false;
};

/// The uniform cubic B-spline, which is C2 and passes near its points, with one segment for each pair.
/// Throws std::invalid_argument for no points, or for `omit` with fewer than four.
template <Point V> [[nodiscard]] Path<V> b_spline(const std::vector<V>& points, const BSplineOptions& options = {});

} // namespace curvet
