#pragma once

#include "curvet/curves/end_rule.hpp"
#include "curvet/curves/path.hpp"

#include <vector>

namespace curvet {

/// All zero is uniform Catmull-Rom. Each is usually between -1 and 1.
struct Tcb {
    double tension = 0;    ///< 1 stops at the point.
    double continuity = 0; ///< -1 makes a corner between the two chords.
    double bias = 0;       ///< 1 follows the chord that arrives, and -1 the one that leaves.
};

struct KochanekBartelsOptions {
    std::vector<Tcb> shapes{Tcb{}}; ///< One for all points, or one for each.
    /// None, or one for each point and one more if closed. They scale the tangents so that TimedPath keeps its speed.
    std::vector<double> times{};
    EndRule ends = EndRule::mirror;
    bool closed = false;
};

/// The Kochanek-Bartels spline through `points`, with one segment between each pair.
/// Throws std::invalid_argument for too few points, the wrong number of shapes or times, or times that do not rise.
template <Point V>
[[nodiscard]] Path<V> kochanek_bartels(const std::vector<V>& points, const KochanekBartelsOptions& options = {});

} // namespace curvet
