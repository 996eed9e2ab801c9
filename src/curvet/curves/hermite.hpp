#pragma once

#include "curvet/curves/path.hpp"

#include <stdexcept>
#include <vector>

namespace curvet {

/// The path through `points` with these derivatives on either side of each, and one unit of t a segment. Both point
/// forwards. Throws std::invalid_argument unless there is a point, and one tangent of each kind for each.
template <Point V>
[[nodiscard]] Path<V> hermite(const std::vector<V>& points, const std::vector<V>& arriving,
                              const std::vector<V>& leaving, bool closed) {
    if (points.empty() || arriving.size() != points.size() || leaving.size() != points.size()) {
        throw std::invalid_argument("a Hermite path needs at least one point, and one tangent for each point");
    }
    std::vector<V> control_points{points.front()};
    for (std::size_t from = 0; from + (closed ? 0 : 1) < points.size(); ++from) {
        const std::size_t to = (from + 1) % points.size();
        append_segment(control_points, Cubic<V>::hermite(points[from], leaving[from], points[to], arriving[to]));
    }
    return Path<V>{std::move(control_points), closed};
}

/// The same with one derivative at each point.
template <Point V>
[[nodiscard]] Path<V> hermite(const std::vector<V>& points, const std::vector<V>& tangents, bool closed = false) {
    return hermite(points, tangents, tangents, closed);
}

} // namespace curvet
