#pragma once

#include "curvet/curves/end_rule.hpp"
#include "curvet/curves/path.hpp"

#include <vector>

namespace curvet {

struct CatmullRomOptions {
    double alpha = 0.5; ///< 0 is uniform, 0.5 centripetal and 1 chordal.
    double tension = 0; ///< 0 is Catmull-Rom and 1 gives straight lines.
    EndRule ends = EndRule::mirror;
    bool closed = false;
};

/// The Catmull-Rom spline through `points`, exactly, with one segment between each pair. A repeated point adds a
/// segment of no length and leaves the rest of the curve as if it were written once.
/// Throws std::invalid_argument for no points, alpha outside [0, 1], or `omit` with fewer than four points.
template <Point V>
[[nodiscard]] Path<V> catmull_rom(const std::vector<V>& points, const CatmullRomOptions& options = {});

} // namespace curvet
