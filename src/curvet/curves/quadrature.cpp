#include "curvet/curves/quadrature.hpp"

#include "curvet/curves/dispatch.hpp"

#include <algorithm>

namespace curvet {
namespace {

/// The positive half of the rule.
constexpr std::array nodes{0.048307665687738316, 0.14447196158279649, 0.23928736225213707, 0.33186860228212765,
                           0.42135127613063535,  0.50689990893222939, 0.58771575724076233, 0.6630442669302152,
                           0.73218211874028968,  0.79448379596794241, 0.84936761373256997, 0.89632115576605212,
                           0.93490607593773969,  0.96476225558750643, 0.98561151154526834, 0.99726386184948156};
constexpr std::array weights{0.096540088514727801, 0.095638720079274859, 0.093844399080804566, 0.091173878695763885,
                             0.087652093004403811, 0.083311924226946755, 0.078193895787070306, 0.072345794108848506,
                             0.065822222776361847, 0.058684093478535547, 0.050998059262376176, 0.042835898022226681,
                             0.034273862913021433, 0.025392065309262059, 0.016274394730905671, 0.0070186100094700966};

template <Point V> double gauss_legendre(const Hodograph<V>& hodograph, double from, double to) {
    const auto& [start, middle, end] = hodograph.legs;
    const double half = (to - from) / 2;
    const double t = from + half;
    const V bend = (end - middle) - (middle - start);
    const V slope = (middle - start) + bend * t;
    const V centre = start + ((middle - start) + slope) * t;
    const V linear = slope * (2 * half);
    const V square = bend * (half * half);

    // These loops are the shape that compilers turn into vector instructions.
    std::array<double, nodes.size()> terms{};
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const V even = centre + square * (nodes[i] * nodes[i]);
        const V odd = linear * nodes[i];
        terms[i] = weights[i] * (glm::length(even + odd) + glm::length(even - odd));
    }
    std::array<double, 4> sums{};
    for (std::size_t i = 0; i < sums.size(); ++i) {
        sums[i] = (terms[i] + terms[i + 8]) + (terms[i + 4] + terms[i + 12]);
    }
    return 3 * half * ((sums[0] + sums[2]) + (sums[1] + sums[3]));
}

template <Point V> double sum_over_steps(const Hodograph<V>& hodograph, double accuracy) {
    double sum = 0;
    QuadratureSteps{hodograph, accuracy}.for_each(
        [&](double from, double to) { sum += gauss_legendre(hodograph, from, to); });
    return sum;
}

Vec2 complex_product(Vec2 a, Vec2 b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }

/// Zero if both are zero.
Vec2 complex_quotient(Vec2 a, Vec2 b) { return Vec2{glm::dot(a, b), cross(b, a)} / (glm::dot(b, b) + 1e-300); }

/// Good to 1e-8 of its size, which moves a cusp by less than matters.
Vec2 complex_root(Vec2 z) {
    const double size = glm::length(z);
    return {std::sqrt(std::abs(size + z.x) / 2), std::copysign(std::sqrt(std::abs(size - z.x) / 2), z.y)};
}

/// The coefficients of a t^2 + 2 b t + c as complex numbers, which they already are in the plane.
std::array<Vec2, 3> as_complex(Vec2 a, Vec2 b, Vec2 c) { return {a, b, c}; }

/// In space that parabola still lies in a plane, and is projected onto the parallel one through the origin.
std::array<Vec2, 3> as_complex(Vec3 a, Vec3 b, Vec3 c) {
    const Vec3 normal = glm::cross(a, b);
    const double across = glm::length(normal);
    const double scale = 1 / (glm::dot(a, a) + 1e-300);
    return {{{1, 0},
             Vec2{glm::dot(a, b), across} * scale,
             Vec2{glm::dot(a, c), glm::dot(normal, glm::cross(a, c)) / (across + 1e-300)} * scale}};
}

/// One of each conjugate pair of zeros of the squared speed.
template <Point V> std::array<Vec2, 2> zeros_of(const Hodograph<V>& hodograph) {
    const auto& [start, middle, end] = hodograph.legs;
    V bend = (end - middle) - (middle - start);
    // A change below rounding keeps the zeros of a straight or quadratic segment finite.
    const double least = 1e-36 * (glm::dot(start, start) + glm::dot(end, end));
    if (glm::dot(bend, bend) < least) [[unlikely]] {
        bend.x = std::sqrt(least);
    }
    const auto [a, b, c] = as_complex(bend, middle - start, start);
    const Vec2 root = complex_root(complex_product(b, b) - complex_product(a, c));
    const Vec2 pivot = -b - root * std::copysign(1.0, glm::dot(b, root));
    return {complex_quotient(pivot, a), complex_quotient(c, pivot)};
}

/// The major axis of the ellipse in steps, (rho + 1 / rho) / 2.
/// The error is at most 6.4 reach^2 rho^-62 / (rho^2 - 1) of the longest leg, by the bound for Gauss's rule on an
/// analytic function. Each of these keeps that under half of the finest accuracy that it serves.
double reach_for(double accuracy) {
    if (accuracy >= 1e-6) {
        return 1.04;
    }
    return accuracy >= 1e-12 ? 1.12 : 1.18;
}

} // namespace

CURVET_WIDEST_VECTORS double quadrature(const Hodograph<Vec2>& hodograph, double from, double to) noexcept {
    return gauss_legendre(hodograph, from, to);
}

CURVET_WIDEST_VECTORS double quadrature(const Hodograph<Vec3>& hodograph, double from, double to) noexcept {
    return gauss_legendre(hodograph, from, to);
}

template <Point V>
QuadratureSteps::QuadratureSteps(const Hodograph<V>& hodograph, double accuracy) : zeros_(zeros_of(hodograph)) {
    // A cusp is a zero on the axis, which steps would never pass. Lifted by y, it is crossed by a step of up to 8 y,
    // and the kink in the speed then costs under y^2 / 4 of the longest leg. Below 1e-15 all is rounding.
    lift_squared_ = glm::clamp(accuracy, 1e-15, 1e-6);
    // In space, projecting drops a constant from the quartic. A true zero x + iy then has a projected one within y of
    // x, and those discs fill a wider ellipse.
    const double planar_reach = reach_for(accuracy);
    reach_ = V::length() == 2 ? planar_reach : std::sqrt(2 * planar_reach * planar_reach - 1);
    stride_ = 2 / (reach_ * reach_ - 1);
}

CURVET_WIDEST_VECTORS double stepped_quadrature(const Hodograph<Vec2>& hodograph, double accuracy) noexcept {
    return sum_over_steps(hodograph, accuracy);
}

CURVET_WIDEST_VECTORS double stepped_quadrature(const Hodograph<Vec3>& hodograph, double accuracy) noexcept {
    return sum_over_steps(hodograph, accuracy);
}

template QuadratureSteps::QuadratureSteps(const Hodograph<Vec2>&, double);
template QuadratureSteps::QuadratureSteps(const Hodograph<Vec3>&, double);

} // namespace curvet
