#pragma once

#include "curvet/scene/affine.hpp"

#include <glm/mat3x3.hpp>

namespace curvet {

/// A point of view. It puts a point in space at (right, down) / depth in the scene, so the field of view is a matter of
/// the scene's own transform: see lens().
struct Camera {
    Vec3 eye{0, -1, 1};
    Vec3 target{0.0};
    Vec3 up{0, 0, 1};        ///< Not along the line of sight.
    double near_depth = 0.1; ///< What is nearer is cut off.

    /// From a direction in space to (right, down, depth).
    [[nodiscard]] glm::dmat3 rotation() const {
        const Vec3 forward = glm::normalize(target - eye);
        const Vec3 right = glm::normalize(glm::cross(forward, up));
        return glm::transpose(glm::dmat3{right, glm::cross(forward, right), forward});
    }

    bool operator==(const Camera&) const = default;
};

/// The view for a canvas whose height spans this angle.
[[nodiscard]] inline Affine lens(Vec2 canvas, double radians) {
    return Affine::translate(canvas / 2.0) * Affine::scale(canvas.y / 2 / std::tan(radians / 2));
}

} // namespace curvet
