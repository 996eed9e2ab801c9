#include "curvet/curves/bezier.hpp"

#include "curvet/curves/bernstein.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <string>

namespace curvet {
namespace {

template <Point V> double longest(const std::vector<V>& vectors) {
    return glm::length(std::ranges::max(vectors, {}, [](V v) { return glm::dot(v, v); }));
}

template <Point V> std::vector<double> component(const std::vector<V>& vectors, int axis) {
    std::vector<double> values(vectors.size());
    std::ranges::transform(vectors, values.begin(), [&](V v) { return v[axis]; });
    return values;
}

template <Point V> std::vector<Vec3> velocity_of(const Bezier<V>& curve) {
    std::vector<Vec3> points(curve.degree() + 1);
    std::ranges::transform(curve.control_points(), points.begin(), to_3d<V>);
    return bernstein::derivative(points);
}

/// The speed below which the curve stands still, chosen as in Cubic::still_speed.
template <Point V> double still_speed(const Bezier<V>& curve) {
    const double noise = 16 * std::numeric_limits<double>::epsilon() * longest(curve.control_points());
    return std::max(1e-9 * longest(velocity_of(curve)), noise * static_cast<double>(curve.degree()));
}

/// Velocity cross acceleration, and the length below which that is only rounding.
template <Point V> std::pair<std::vector<Vec3>, double> turning_of(const Bezier<V>& curve) {
    const std::vector<Vec3> velocity = velocity_of(curve);
    return {bernstein::cross_product(velocity, bernstein::derivative(velocity)),
            still_speed(curve) * longest(velocity) * static_cast<double>(curve.degree())};
}

/// Where a polynomial vector shrinks below `negligible` and comes back pointing the other way.
std::vector<double> reversals(const std::vector<Vec3>& vector, double negligible) {
    const auto vanishes = [&](double t) { return glm::length(bernstein::evaluate(vector, t)) <= negligible; };
    std::vector<double> candidates;
    for (int axis = 0; axis < 3; ++axis) {
        std::ranges::copy_if(bernstein::sign_changes(component(vector, axis)), std::back_inserter(candidates),
                             vanishes);
    }
    std::ranges::sort(candidates);
    const auto way_out = [&](double t, double step) {
        while (t + step > 0 && t + step < 1 && vanishes(t + step)) {
            step *= 2;
        }
        return std::clamp(t + step, 0.0, 1.0);
    };
    std::vector<double> found;
    double examined = 0;
    for (const double t : candidates) {
        if (t <= examined) {
            continue;
        }
        const double before = way_out(t, -1e-10);
        examined = way_out(t, 1e-10);
        if (!vanishes(before) && !vanishes(examined) &&
            glm::dot(bernstein::evaluate(vector, before), bernstein::evaluate(vector, examined)) < 0) {
            found.push_back(t);
        }
    }
    return found;
}

/// A Hermite cubic over a step h is within h^4 / 384 of the largest fourth derivative.
template <Point V> double cubics_needed(const Bezier<V>& curve, std::optional<double> tolerance) {
    Box<V> box;
    for (const V point : curve.control_points()) {
        box.include(point);
    }
    const double fourth = longest(curve.derivative().derivative().derivative().derivative().control_points());
    const double allowed = tolerance.value_or(1e-9 * largest_magnitude(box.size()));
    return fourth > 0 ? std::ceil(std::pow(fourth / (384 * allowed), 0.25)) : 1;
}

template <Point V> void append_cubics(std::vector<V>& control_points, const Bezier<V>& curve, std::size_t count) {
    const std::vector<V>& points = curve.control_points();
    if (curve.degree() <= 2) {
        append_segment(control_points, curve.degree() == 1 ? Cubic<V>::line(points[0], points[1])
                                                           : Cubic<V>::quadratic(points[0], points[1], points[2]));
        return;
    }
    const auto steps = static_cast<double>(count);
    const Bezier<V> velocity = curve.derivative();
    V tangent = velocity(0) / steps;
    for (std::size_t i = 1; i <= count; ++i) {
        const double t = static_cast<double>(i) / steps;
        const V arriving = velocity(t) / steps;
        append_segment(control_points, Cubic<V>::hermite(control_points.back(), tangent, curve(t), arriving));
        tangent = arriving;
    }
}

} // namespace

template <Point V> Bezier<V>::Bezier(std::vector<V> control_points) : points_(std::move(control_points)) {
    if (points_.empty()) {
        throw std::invalid_argument("a Bézier curve needs at least one point");
    }
}

template <Point V> V Bezier<V>::operator()(double t) const { return bernstein::evaluate(points_, t); }

template <Point V> V Bezier<V>::bernstein_form(double t) const {
    const std::vector<double> weights = bernstein::basis(degree(), t);
    V sum{0.0};
    for (std::size_t i = 0; i < points_.size(); ++i) {
        sum += points_[i] * weights[i];
    }
    return sum;
}

template <Point V> std::vector<std::vector<V>> Bezier<V>::levels(double t) const {
    std::vector<std::vector<V>> all;
    for (std::vector<V> level = points_; !level.empty(); bernstein::reduce(level, t)) {
        all.push_back(level);
    }
    return all;
}

template <Point V> V Bezier<V>::derivative(double t) const {
    std::vector<V> level = points_;
    while (level.size() > 2) {
        bernstein::reduce(level, t);
    }
    return (level.back() - level.front()) * static_cast<double>(degree());
}

template <Point V> Bezier<V> Bezier<V>::derivative() const { return Bezier{bernstein::derivative(points_)}; }

template <Point V> V Bezier<V>::tangent(double t) const {
    // The first velocity that is not zero among the control points that follow t, or else among those before it.
    const auto [before, after] = bernstein::split(bernstein::derivative(points_), t);
    std::vector<V> velocities = after;
    velocities.insert(velocities.end(), before.rbegin(), before.rend());
    const double still = still_speed(*this);
    const auto moving = std::ranges::find_if(velocities, [&](V velocity) { return glm::length(velocity) > still; });
    return moving == velocities.end() ? V{0.0} : glm::normalize(*moving);
}

template <Point V> std::pair<Bezier<V>, Bezier<V>> Bezier<V>::split(double t) const {
    auto [before, after] = bernstein::split(points_, t);
    return {Bezier{std::move(before)}, Bezier{std::move(after)}};
}

template <Point V> Bezier<V> Bezier<V>::raised() const {
    std::vector<V> points{points_.front()};
    for (std::size_t i = 1; i < points_.size(); ++i) {
        points.push_back(
            lerp(points_[i], points_[i - 1], static_cast<double>(i) / static_cast<double>(points_.size())));
    }
    points.push_back(points_.back());
    return Bezier{std::move(points)};
}

template <Point V> Box<V> bounds(const Bezier<V>& curve) {
    Box<V> box;
    box.include(curve.control_points().front());
    box.include(curve.control_points().back());
    const std::vector<Vec3> velocity = velocity_of(curve);
    for (int axis = 0; axis < V::length(); ++axis) {
        for (const double t : bernstein::sign_changes(component(velocity, axis))) {
            box.include(curve(t));
        }
    }
    return box;
}

template <Point V> double curvature(const Bezier<V>& curve, double t) {
    const auto [turning, negligible] = turning_of(curve);
    if (longest(turning) <= negligible) {
        return 0;
    }
    const double speed = glm::length(curve.derivative()(t));
    return speed <= still_speed(curve) ? std::numeric_limits<double>::infinity()
                                       : glm::length(bernstein::evaluate(turning, t)) / (speed * speed * speed);
}

template <Point V> std::vector<double> cusps(const Bezier<V>& curve) {
    return reversals(velocity_of(curve), still_speed(curve));
}

template <Point V> std::vector<double> inflections(const Bezier<V>& curve) {
    const auto [turning, negligible] = turning_of(curve);
    return reversals(turning, negligible);
}

template <Point V> Path<V> bezier_path(const std::vector<V>& points, const BezierPathOptions& options) {
    constexpr double max_cubics = 0x1p22;
    const std::size_t degree = options.degree;
    if (degree == 0 || !(options.tolerance.value_or(1) > 0)) {
        throw std::invalid_argument("the degree and the tolerance of a Bézier path must be above 0");
    }
    if (degree == 3) {
        return Path<V>{points, options.closed};
    }
    if (points.empty() || (points.size() - 1) % degree != 0) {
        const std::string n = std::to_string(degree);
        throw std::invalid_argument("a Bézier path of degree " + n + " needs " + n + "n+1 points");
    }
    std::vector<Bezier<V>> curves;
    double count = 1;
    for (auto first = points.begin(); first + 1 != points.end(); first += static_cast<std::ptrdiff_t>(degree)) {
        curves.emplace_back(std::vector<V>(first, first + static_cast<std::ptrdiff_t>(degree) + 1));
        count = degree > 3 ? std::max(count, cubics_needed(curves.back(), options.tolerance)) : 1;
    }
    if (count > 1 && !(count * static_cast<double>(curves.size()) <= max_cubics)) {
        throw std::invalid_argument("these curves need over 4,194,304 cubics; give a larger tolerance");
    }
    std::vector<V> control_points{points.front()};
    for (const Bezier<V>& curve : curves) {
        append_cubics(control_points, curve, static_cast<std::size_t>(count));
    }
    return Path<V>{std::move(control_points), options.closed};
}

template class Bezier<Vec2>;
template class Bezier<Vec3>;
template Box2 bounds(const Bezier2&);
template Box3 bounds(const Bezier3&);
template double curvature(const Bezier2&, double);
template double curvature(const Bezier3&, double);
template std::vector<double> cusps(const Bezier2&);
template std::vector<double> cusps(const Bezier3&);
template std::vector<double> inflections(const Bezier2&);
template std::vector<double> inflections(const Bezier3&);
template Path2 bezier_path(const std::vector<Vec2>&, const BezierPathOptions&);
template Path3 bezier_path(const std::vector<Vec3>&, const BezierPathOptions&);

} // namespace curvet
