#pragma once

#include "curvet/curves/hodograph.hpp"

#include <array>

namespace curvet {

/// The length over [from, to] by 32-point Gauss-Legendre quadrature of the speed. QuadratureSteps says where that
/// is enough.
[[nodiscard]] double quadrature(const Hodograph<Vec2>& hodograph, double from, double to) noexcept;
[[nodiscard]] double quadrature(const Hodograph<Vec3>& hodograph, double from, double to) noexcept;

/// The sum of those over all the QuadratureSteps of a segment.
[[nodiscard]] double stepped_quadrature(const Hodograph<Vec2>& hodograph, double accuracy) noexcept;
[[nodiscard]] double stepped_quadrature(const Hodograph<Vec3>& hodograph, double accuracy) noexcept;

/// Cuts [0, 1] into the fewest steps on which quadrature() is known to be accurate, as it is on any part of one.
///
/// The speed is the square root of a quartic, so it is analytic except at the quartic's complex zeros. If the ellipse
/// with foci at the ends of a step holds no zero, the error falls as rho^-62, where rho is the sum of its half-axes in
/// half-steps. The zeros have a closed form, and so has the longest step whose ellipse just touches one.
class QuadratureSteps {
public:
    /// `accuracy` is for the whole segment, relative to its longest leg.
    template <Point V> QuadratureSteps(const Hodograph<V>& hodograph, double accuracy);

    /// The end of the step that starts at `from`.
    [[nodiscard]] double after(double from) const {
        // The solution of |zero - from| + |zero - end| = reach * (end - from).
        const auto end_for = [&](Vec2 zero) {
            const double ahead = zero.x - from;
            const double distance = std::sqrt(ahead * ahead + glm::max(zero.y * zero.y, lift_squared_));
            return distance * (reach_ * stride_) + (from - ahead * stride_);
        };
        return glm::min(1.0, glm::min(end_for(zeros_[0]), end_for(zeros_[1])));
    }

    /// Calls `visit(from, to)` for each step in turn. The next is found first, so that the two overlap in the
    /// processor.
    template <class Visit> void for_each(const Visit& visit) const {
        double from = 0;
        double to = after(0);
        while (to < 1) {
            const double next = after(to);
            visit(from, to);
            from = to;
            to = next;
        }
        visit(from, 1.0);
    }

private:
    std::array<Vec2, 2> zeros_{};
    double lift_squared_ = 0;
    double reach_ = 0;
    double stride_ = 0; ///< 2 / (reach^2 - 1).
};

} // namespace curvet
