#pragma once

#include "curvet/curves/box.hpp"

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

namespace curvet {

/// A Bézier curve of any degree over t in [0, 1]. Cubic is the faster type for degree 3.
template <Point V> class Bezier {
public:
    /// Throws std::invalid_argument if there are no points.
    explicit Bezier(std::vector<V> control_points);

    [[nodiscard]] static Bezier from(const Cubic<V>& cubic) {
        return Bezier{std::vector<V>(cubic.points.begin(), cubic.points.end())};
    }

    [[nodiscard]] const std::vector<V>& control_points() const { return points_; }
    [[nodiscard]] std::size_t degree() const { return points_.size() - 1; }

    /// By de Casteljau's construction.
    [[nodiscard]] V operator()(double t) const;

    /// The same point, as the control points weighted by the Bernstein basis.
    [[nodiscard]] V bernstein_form(double t) const;

    /// Every level of de Casteljau's construction, from the control points down to the point on the curve.
    [[nodiscard]] std::vector<std::vector<V>> levels(double t) const;

    /// The degree times the last segment of the construction.
    [[nodiscard]] V derivative(double t) const;

    /// The curve of derivatives, one degree lower.
    [[nodiscard]] Bezier derivative() const;

    /// The unit tangent. Where the speed is zero it is the direction in which the curve leaves (arrives, at t = 1).
    /// It is zero only if the whole curve is a point.
    [[nodiscard]] V tangent(double t) const;

    [[nodiscard]] std::pair<Bezier, Bezier> split(double t) const;

    /// The same curve with one more control point.
    [[nodiscard]] Bezier raised() const;

    bool operator==(const Bezier&) const = default;

private:
    std::vector<V> points_;
};

using Bezier2 = Bezier<Vec2>;
using Bezier3 = Bezier<Vec3>;

/// The smallest box around the curve.
template <Point V> [[nodiscard]] Box<V> bounds(const Bezier<V>& curve);

/// One over the radius: 0 all along a straight curve, and infinite where a bent one stands still.
template <Point V> [[nodiscard]] double curvature(const Bezier<V>& curve, double t);

/// Where in (0, 1) the curve stops and turns back, in rising order.
template <Point V> [[nodiscard]] std::vector<double> cusps(const Bezier<V>& curve);

/// Where in (0, 1) the curve is straight and then bends the opposite way, in rising order.
template <Point V> [[nodiscard]] std::vector<double> inflections(const Bezier<V>& curve);

struct BezierPathOptions {
    std::size_t degree = 3;
    bool closed = false; ///< Closing adds a straight segment if the ends differ.
    /// How far the cubics may be from a curve of higher degree. By default, 1e-9 of the size of its control polygon.
    std::optional<double> tolerance{};
};

/// The path of Béziers of one degree that share their ends. Up to degree 3 it is exact. Above that, each becomes the
/// same number of cubics, which join with C1 continuity.
/// Throws std::invalid_argument unless there are degree * n + 1 points, or if the tolerance needs over 2^22 cubics.
template <Point V>
[[nodiscard]] Path<V> bezier_path(const std::vector<V>& points, const BezierPathOptions& options = {});

} // namespace curvet
