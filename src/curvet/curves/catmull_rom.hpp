#pragma once

#include "curvet/curves/path.hpp"

#include <cstdint>
#include <vector>

namespace curvet {

/// What stands in for the missing neighbour at each end of an open path.
enum class EndRule : std::uint8_t {
    mirror, ///< The next point reflected through the end, as in three.js.
    repeat, ///< The end itself.
    zero,   ///< Nothing: the end tangent is zero, as in d3.
    omit,   ///< The first and last points only steer, and the path starts at the second.
};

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
