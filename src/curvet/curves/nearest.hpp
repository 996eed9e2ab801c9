#pragma once

#include "curvet/curves/places.hpp"

#include <limits>

namespace curvet {

template <Point V> struct Nearest {
    PathParameter place;
    V point{0.0};
    double distance = std::numeric_limits<double>::infinity();
};

/// The nearest point of the whole segment, exact but for rounding. Its place is on segment 0.
template <Point V> [[nodiscard]] Nearest<V> nearest(const Cubic<V>& cubic, V query);

/// The nearest point of a stretch, in time proportional to its segments. Of equals it is the first.
template <Point V> [[nodiscard]] Nearest<V> nearest(const Path<V>& path, V query, const PathRange& range);

/// For many queries, use a PathIndex.
template <Point V> [[nodiscard]] Nearest<V> nearest(const Path<V>& path, V query) {
    return nearest(path, query, whole(path));
}

} // namespace curvet
