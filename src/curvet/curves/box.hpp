#pragma once

#include "curvet/curves/path.hpp"

#include <limits>

namespace curvet {

/// An axis-aligned box, empty until something is included.
template <Point V> struct Box {
    V min{std::numeric_limits<double>::infinity()};
    V max{-std::numeric_limits<double>::infinity()};

    void include(V point) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }

    void include(const Box& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }

    [[nodiscard]] bool empty() const { return min.x > max.x; }
    [[nodiscard]] V size() const { return max - min; }
    [[nodiscard]] V centre() const { return (min + max) / 2.0; }
    [[nodiscard]] Box grown(V margin) const { return {min - margin, max + margin}; }

    [[nodiscard]] bool overlaps(const Box& other) const {
        return glm::all(glm::lessThanEqual(min, other.max)) && glm::all(glm::lessThanEqual(other.min, max));
    }

    [[nodiscard]] bool contains(const Box& other) const {
        return glm::all(glm::lessThanEqual(min, other.min)) && glm::all(glm::lessThanEqual(other.max, max));
    }

    bool operator==(const Box&) const = default;
};

using Box2 = Box<Vec2>;
using Box3 = Box<Vec3>;

/// The smallest box around the curve.
template <Point V> [[nodiscard]] Box<V> bounds(const Cubic<V>& cubic) {
    Box<V> box;
    box.include(cubic.points[0]);
    box.include(cubic.points[3]);
    for (int axis = 0; axis < V::length(); ++axis) {
        for (const double t : sign_changes(cubic.hodograph().component(axis))) {
            box.include(cubic(t));
        }
    }
    return box;
}

template <Point V> [[nodiscard]] Box<V> bounds(const Path<V>& path) {
    Box<V> box;
    for (std::size_t i = 0; i < path.segment_count(); ++i) {
        box.include(bounds(path.segment(i)));
    }
    return box;
}

} // namespace curvet
