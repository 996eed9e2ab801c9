#include "curvet/gpu/placement.hpp"

namespace curvet::gpu {

std::optional<Placement> Validity::placement(const Viewport& viewport) const {
    if (viewport.transform == prepared.transform && viewport.size == prepared.size) {
        return Placement{.shift = centre()};
    }
    const Affine to_pixels = viewport.transform * prepared.transform.inverse() * Affine::translate(centre());
    const Vec2 x_axis = to_pixels.linear[0];
    const double zoom = glm::length(x_axis);
    const bool keeps_shapes = glm::distance(to_pixels.linear[1], perpendicular(x_axis)) < 1e-9 * zoom;
    // Far enough out, float products of lengths would underflow.
    if (!keeps_shapes || zoom > traits.zoom_limit || zoom < 1e-6) {
        return {};
    }
    if (traits.cropped && !window.contains(to_pixels.inverse()(Box2{Vec2{0.0}, viewport.size}))) {
        return {};
    }
    return Placement{.rotation = x_axis / zoom, .zoom = zoom, .shift = to_pixels.shift};
}

} // namespace curvet::gpu
