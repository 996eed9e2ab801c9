#pragma once

#include "curvet/curves/path.hpp"

#include <vector>

namespace curvet {

/// The corners of a polyline that is everywhere within `tolerance` of the path, and the path of it. They include
/// both ends and every joint, and a straight segment gives no others. A tolerance below 1e-12 of a segment's size
/// counts as that. Throws std::invalid_argument unless it is above 0.
template <Point V> [[nodiscard]] std::vector<PathParameter> flattening_places(const Path<V>& path, double tolerance);

/// The points at those places. A closed path ends on its first.
template <Point V> [[nodiscard]] std::vector<V> flatten(const Path<V>& path, double tolerance);

} // namespace curvet
