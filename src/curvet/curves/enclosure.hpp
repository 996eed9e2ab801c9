#pragma once

#include "curvet/curves/box.hpp"

// Cheap shapes that hold a cubic, since it stays inside the convex hull of its control points.
namespace curvet {

template <Point V> [[nodiscard]] Box<V> control_box(const Cubic<V>& cubic) {
    const auto& [a, b, c, d] = cubic.points;
    return {glm::min(glm::min(a, b), glm::min(c, d)), glm::max(glm::max(a, b), glm::max(c, d))};
}

/// 0 from inside.
template <Point V> [[nodiscard]] double distance_to(const Box<V>& box, V point) {
    return glm::distance(point, glm::clamp(point, box.min, box.max));
}

/// The point of the straight segment that is nearest to `point`.
template <Point V> [[nodiscard]] V foot_on_segment(V from, V to, V point) {
    const double squared = glm::dot(to - from, to - from);
    return squared > 0 ? lerp(from, to, glm::clamp(glm::dot(point - from, to - from) / squared, 0.0, 1.0)) : from;
}

/// No point of the curve is further from its chord than this, and the other way round. The two handles never weigh
/// more than three quarters.
template <Point V> [[nodiscard]] double chord_deviation(const Cubic<V>& cubic) {
    const V chord = cubic.points[3] - cubic.points[0];
    const auto gap = [&](V handle) { return glm::distance(handle, foot_on_segment(V{0.0}, chord, handle)); };
    return 0.75 * glm::max(gap(cubic.points[1] - cubic.points[0]), gap(cubic.points[2] - cubic.points[0]));
}

} // namespace curvet
