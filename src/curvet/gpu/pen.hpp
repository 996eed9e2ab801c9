#pragma once

#include "curvet/scene/affine.hpp"

#include <cmath>

namespace curvet::gpu {

/// A transform to pixels, factored through the space where the pen is still round but areas are already as on screen.
struct Pen {
    Affine from_path;
    Affine to_pixels{};
    double scale = 1; ///< From path units to pen space.

    /// The transform must be invertible.
    [[nodiscard]] static Pen of(const Affine& transform) {
        // The transform takes a circle to an ellipse, the eigenvectors of M M^T being its axes.
        const double scale = transform.mean_scale();
        const glm::dmat2 unit = transform.linear / scale;
        const glm::dmat2 spread = unit * glm::transpose(unit);
        const Vec2 skew{(spread[0].x - spread[1].y) / 2, spread[0].y};
        if (glm::length(skew) < 1e-12) {
            return {.from_path = transform, .scale = scale};
        }
        const double stretch = std::sqrt((spread[0].x + spread[1].y) / 2 + glm::length(skew));
        const Affine to_pixels = Affine::rotate(std::atan2(skew.y, skew.x) / 2) * Affine::scale({stretch, 1 / stretch});
        return {.from_path = to_pixels.inverse() * transform, .to_pixels = to_pixels, .scale = scale};
    }

    [[nodiscard]] Vec2 axis() const { return to_pixels.linear[0]; }

    /// The most that a length in pen space grows on screen.
    [[nodiscard]] double stretch() const { return glm::length(axis()); }
};

} // namespace curvet::gpu
