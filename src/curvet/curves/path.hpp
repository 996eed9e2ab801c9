#pragma once

#include "curvet/curves/cubic.hpp"

#include <cstddef>
#include <memory>
#include <stdexcept>
#include <utility>
#include <vector>

namespace curvet {

/// A place on a path.
struct PathParameter {
    std::size_t segment = 0;
    double t = 0;

    auto operator<=>(const PathParameter&) const = default;
};

/// Connected cubic segments: 3n + 1 control points, n >= 1. A closed path ends on its first point.
/// A path never changes, so copies share their points.
template <Point V> class Path {
public:
    /// Closing adds a straight segment if the ends differ. One point gives one segment of no length.
    /// Throws std::invalid_argument unless there are 3n + 1 points.
    explicit Path(std::vector<V> control_points, bool closed = false) : closed_(closed) {
        if (control_points.size() % 3 != 1) {
            throw std::invalid_argument("a cubic Bézier path needs 3n+1 points (1, 4, 7, ...)");
        }
        if (control_points.size() == 1 || (closed && control_points.back() != control_points.front())) {
            append_segment(control_points, Cubic<V>::line(control_points.back(), control_points.front()));
        }
        points_ = std::make_shared<const std::vector<V>>(std::move(control_points));
    }

    [[nodiscard]] const std::vector<V>& control_points() const { return *points_; }
    [[nodiscard]] bool closed() const { return closed_; }
    [[nodiscard]] std::size_t segment_count() const { return points_->size() / 3; }

    [[nodiscard]] Cubic<V> segment(std::size_t index) const {
        const std::vector<V>& points = *points_;
        const std::size_t first = 3 * index;
        return {{points[first], points[first + 1], points[first + 2], points[first + 3]}};
    }

    /// From 0 at the start to 1 at the end, with an equal share for each segment.
    [[nodiscard]] double progress(PathParameter place) const {
        return (static_cast<double>(place.segment) + place.t) / static_cast<double>(segment_count());
    }

    /// The path whose control points are `map(point)`. An affine map moves the curve exactly.
    template <class Map> [[nodiscard]] auto mapped(const Map& map) const {
        std::vector<decltype(map(V{}))> points;
        points.reserve(points_->size());
        for (const V& point : *points_) {
            points.push_back(map(point));
        }
        return Path<decltype(map(V{}))>{std::move(points), closed_};
    }

    bool operator==(const Path& other) const {
        return closed_ == other.closed_ && (points_ == other.points_ || *points_ == *other.points_);
    }

private:
    std::shared_ptr<const std::vector<V>> points_;
    bool closed_;
};

using Path2 = Path<Vec2>;
using Path3 = Path<Vec3>;

/// Continues a list of control points with a segment that starts on its last one.
template <Point V> void append_segment(std::vector<V>& control_points, const Cubic<V>& segment) {
    control_points.insert(control_points.end(), segment.points.begin() + (control_points.empty() ? 0 : 1),
                          segment.points.end());
}

/// Straight segments through the points. Throws std::invalid_argument if there are none.
template <Point V> [[nodiscard]] Path<V> polyline(const std::vector<V>& points, bool closed = false) {
    if (points.empty()) {
        throw std::invalid_argument("a polyline needs at least one point");
    }
    std::vector<V> control_points{points.front()};
    for (std::size_t i = 1; i < points.size(); ++i) {
        append_segment(control_points, Cubic<V>::line(points[i - 1], points[i]));
    }
    return Path<V>{std::move(control_points), closed};
}

/// The segment seen from above.
[[nodiscard]] inline Cubic2 plan(const Cubic3& cubic) {
    const auto& [a, b, c, d] = cubic.points;
    return {{Vec2{a}, Vec2{b}, Vec2{c}, Vec2{d}}};
}

/// The path seen from above.
[[nodiscard]] inline Path2 plan(const Path3& path) {
    return path.mapped([](Vec3 point) { return Vec2{point}; });
}

} // namespace curvet
