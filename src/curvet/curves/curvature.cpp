#include "curvet/curves/curvature.hpp"

#include <algorithm>
#include <limits>

namespace curvet {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// With N = |H x H'|^2 and S = |H|^2 the squared curvature is N / S^3, whose slope has the sign of N'S - 3NS'.
template <Point V> Roots<7> curvature_extrema(const Hodograph<V>& hodograph) {
    const double size = hodograph.longest_leg();
    const Hodograph<Vec3> unit{
        {to_3d(hodograph.legs[0]) / size, to_3d(hodograph.legs[1]) / size, to_3d(hodograph.legs[2]) / size}};
    const auto& [a, b, c] = unit.legs;
    const Hodograph<Vec3> turning{{2.0 * glm::cross(a, b), glm::cross(a, c), 2.0 * glm::cross(b, c)}};
    const Polynomial<4> n = turning.squared_length();
    const Polynomial<4> s = unit.squared_length();
    Polynomial<7> slope = n.derivative() * s;
    slope.add(n * s.derivative(), -3);
    return sign_changes(slope);
}

template <Point V> double bent_curvature(const Cubic<V>& cubic, double t) {
    return glm::length(cubic.hodograph()(t)) <= cubic.still_speed() ? infinity
                                                                    : glm::length(curvature_vector(cubic, t));
}

template <Point V> bool reverses(const Cubic<V>& collinear) {
    const Hodograph<V> hodograph = collinear.hodograph();
    const V forwards = collinear.tangent(0);
    const auto goes_back = [&](double t) { return glm::dot(hodograph(t), forwards) < -collinear.still_speed(); };
    return goes_back(1) || std::ranges::any_of(hodograph.speed_extrema(), goes_back);
}

} // namespace

template <Point V> bool is_collinear(const Cubic<V>& cubic) {
    const auto legs = cubic.hodograph().legs;
    const V longest = std::ranges::max(legs, {}, [](V leg) { return glm::dot(leg, leg); });
    const double allowed = cubic.still_speed() * glm::length(longest);
    return std::ranges::all_of(legs,
                               [&](V leg) { return glm::length(glm::cross(to_3d(leg), to_3d(longest))) <= allowed; });
}

template <Point V> double curvature(const Cubic<V>& cubic, double t) {
    return is_collinear(cubic) ? 0 : bent_curvature(cubic, t);
}

double signed_curvature(const Cubic2& cubic, double t) {
    const double size = curvature(cubic, t);
    // Around a point of rest the turning has the sign of the second derivative across the third.
    const double side = std::isinf(size) ? cross(cubic.second_derivative(0), cubic.second_derivative(1))
                                         : cross(cubic.derivative(t), cubic.second_derivative(t));
    return side < 0 ? -size : size;
}

template <Point V> double min_radius(const Cubic<V>& cubic) {
    if (is_collinear(cubic)) {
        return reverses(cubic) ? 0 : infinity;
    }
    const Hodograph<V> hodograph = cubic.hodograph();
    const auto radius_at = [&](double t) { return 1 / bent_curvature(cubic, t); };
    double smallest = std::min(radius_at(0), radius_at(1));
    for (const double t : curvature_extrema(hodograph)) {
        smallest = std::min(smallest, radius_at(t));
    }
    // Near a cusp the polynomial of degree 7 drowns in rounding, but the sharpest point is then the slowest.
    for (const double t : hodograph.speed_extrema()) {
        smallest = std::min(smallest, radius_at(t));
    }
    return smallest;
}

template <Point V> double min_radius(const Path<V>& path) {
    double smallest = infinity;
    for (std::size_t i = 0; i < path.segment_count(); ++i) {
        smallest = std::min(smallest, min_radius(path.segment(i)));
    }
    return smallest;
}

template double curvature(const Cubic2&, double);
template double curvature(const Cubic3&, double);
template bool is_collinear(const Cubic2&);
template bool is_collinear(const Cubic3&);
template double min_radius(const Cubic2&);
template double min_radius(const Cubic3&);
template double min_radius(const Path2&);
template double min_radius(const Path3&);

} // namespace curvet
