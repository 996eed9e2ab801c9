#pragma once

#include "curvet/curves/path.hpp"

#include <vector>

namespace curvet {

template <Point V> struct Intersection {
    PathParameter first;
    PathParameter second;
    V point{0.0};
    bool overlap = false; ///< The curves coincide on one side or both. Such a stretch gives its ends and its joints.
};

/// Each place where the paths cross or touch, once, in order along the first. They touch when they are within
/// `tolerance` times the size of the larger segment, which is at least 1e-12. A clean crossing is exact but for
/// rounding.
template <Point V>
[[nodiscard]] std::vector<Intersection<V>> intersections(const Path<V>& a, const Path<V>& b, double tolerance = 1e-9);

/// The same for a path and itself, with `first` before `second`. Joints do not count, and neither does a straight
/// segment that runs back over itself.
template <Point V>
[[nodiscard]] std::vector<Intersection<V>> self_intersections(const Path<V>& path, double tolerance = 1e-9);

} // namespace curvet
