#pragma once

#include "curvet/curves/curvature.hpp"

#include <algorithm>
#include <cstddef>
#include <vector>

// A path at a place, and between two. Every place must be on the path.
namespace curvet {

/// A stretch of a path. `from` must not be after `to`.
struct PathRange {
    PathParameter from;
    PathParameter to;

    /// The share of one of its segments, as two values of t.
    [[nodiscard]] std::pair<double, double> within(std::size_t segment) const {
        return {segment == from.segment ? from.t : 0, segment == to.segment ? to.t : 1};
    }

    bool operator==(const PathRange&) const = default;
};

template <Point V> [[nodiscard]] PathRange whole(const Path<V>& path) { return {{}, {path.segment_count() - 1, 1}}; }

/// The inverse of Path::progress, clamped to the path.
template <Point V> [[nodiscard]] PathParameter parameter_at_progress(const Path<V>& path, double progress) {
    const double scaled = (progress > 0 ? std::min(progress, 1.0) : 0) * static_cast<double>(path.segment_count());
    const std::size_t segment = std::min(static_cast<std::size_t>(scaled), path.segment_count() - 1);
    return {segment, scaled - static_cast<double>(segment)};
}

/// The same place, moved off a segment of no length: to where the path next moves, or else to where it last did.
template <Point V> [[nodiscard]] PathParameter on_moving_segment(const Path<V>& path, PathParameter place) {
    for (std::size_t i = place.segment; i < path.segment_count(); ++i) {
        if (!path.segment(i).is_point()) {
            return i == place.segment ? place : PathParameter{i, 0};
        }
    }
    for (std::size_t i = place.segment; i > 0; --i) {
        if (!path.segment(i - 1).is_point()) {
            return {i - 1, 1};
        }
    }
    return place;
}

template <Point V> [[nodiscard]] V point_at(const Path<V>& path, PathParameter place) {
    return path.segment(place.segment)(place.t);
}

/// The unit tangent. It is zero only if the whole path is a point.
template <Point V> [[nodiscard]] V tangent_at(const Path<V>& path, PathParameter place) {
    const auto [segment, t] = on_moving_segment(path, place);
    return path.segment(segment).tangent(t);
}

template <Point V> [[nodiscard]] double curvature_at(const Path<V>& path, PathParameter place) {
    const auto [segment, t] = on_moving_segment(path, place);
    return curvature(path.segment(segment), t);
}

/// The stretch as an open path of its own.
template <Point V> [[nodiscard]] Path<V> part(const Path<V>& path, const PathRange& range) {
    std::vector<V> control_points{point_at(path, range.from)};
    for (std::size_t i = range.from.segment; i <= range.to.segment; ++i) {
        if (const auto [from, to] = range.within(i); from < to) {
            append_segment(control_points, path.segment(i).between(from, to));
        }
    }
    return Path<V>{std::move(control_points)};
}

template <Point V> [[nodiscard]] Path<V> reversed(const Path<V>& path) {
    return Path<V>{std::vector<V>(path.control_points().rbegin(), path.control_points().rend()), path.closed()};
}

} // namespace curvet
