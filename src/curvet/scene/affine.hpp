#pragma once

#include "curvet/curves/box.hpp"

#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>

#include <array>
#include <cmath>

namespace curvet {

/// A 2D affine map. `a * b` applies b first.
struct Affine {
    glm::dmat2 linear{1.0};
    Vec2 shift{0.0};

    /// From a, b, c, d, e, f as in SVG's matrix().
    [[nodiscard]] static Affine matrix(const std::array<double, 6>& m) {
        return {{m[0], m[1], m[2], m[3]}, {m[4], m[5]}};
    }
    [[nodiscard]] static Affine translate(Vec2 by) { return {.shift = by}; }
    [[nodiscard]] static Affine scale(Vec2 by) { return {.linear = {by.x, 0, 0, by.y}}; }
    [[nodiscard]] static Affine scale(double by) { return scale(Vec2{by}); }
    [[nodiscard]] static Affine rotate(double radians) {
        return {.linear = {std::cos(radians), std::sin(radians), -std::sin(radians), std::cos(radians)}};
    }

    [[nodiscard]] std::array<double, 6> coefficients() const {
        return {linear[0].x, linear[0].y, linear[1].x, linear[1].y, shift.x, shift.y};
    }

    [[nodiscard]] Vec2 operator()(Vec2 point) const { return linear * point + shift; }

    [[nodiscard]] Cubic2 operator()(const Cubic2& cubic) const {
        const auto& [a, b, c, d] = cubic.points;
        return {{(*this)(a), (*this)(b), (*this)(c), (*this)(d)}};
    }

    /// The box around the image of a box.
    [[nodiscard]] Box2 operator()(const Box2& box) const {
        const Vec2 half = glm::abs(linear[0]) * (box.size().x / 2) + glm::abs(linear[1]) * (box.size().y / 2);
        const Vec2 centre = (*this)(box.centre());
        return {centre - half, centre + half};
    }

    [[nodiscard]] Affine operator*(const Affine& first) const { return {linear * first.linear, (*this)(first.shift)}; }

    [[nodiscard]] double determinant() const { return glm::determinant(linear); }

    /// The scale of the uniform map that changes areas as this one does.
    [[nodiscard]] double mean_scale() const { return std::sqrt(std::abs(determinant())); }

    [[nodiscard]] Affine inverse() const {
        const glm::dmat2 back = glm::inverse(linear);
        return {back, -(back * shift)};
    }

    /// The same map, with `pivot` as its origin.
    [[nodiscard]] Affine about(Vec2 pivot) const { return translate(pivot) * *this * translate(-pivot); }

    /// Half the width and height of the image of a unit disc.
    [[nodiscard]] Vec2 disc_extent() const { return glm::sqrt(linear[0] * linear[0] + linear[1] * linear[1]); }

    bool operator==(const Affine&) const = default;
};

} // namespace curvet
