#pragma once

#include "curvet/curves/path.hpp"

#include <stdexcept>
#include <vector>

namespace curvet {

/// The path through `points` whose derivative at each is its tangent, with one unit of t a segment.
/// Throws std::invalid_argument unless there is a point, and one tangent for each.
template <Point V>
[[nodiscard]] Path<V> hermite(const std::vector<V>& points, const std::vector<V>& tangents, bool closed = false) {
    if (points.empty() || tangents.size() != points.size()) {
        throw std::invalid_argument("a Hermite path needs at least one point, and one tangent for each point");
    }
    std::vector<V> control_points{points.front()};
    for (std::size_t from = 0; from + (closed ? 0 : 1) < points.size(); ++from) {
        const std::size_t to = (from + 1) % points.size();
        append_segment(control_points, Cubic<V>::hermite(points[from], tangents[from], points[to], tangents[to]));
    }
    return Path<V>{std::move(control_points), closed};
}

} // namespace curvet
