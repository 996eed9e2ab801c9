#include "curvet/gpu/geometry.hpp"

#include "curvet/gpu/stroker.hpp"
#include "curvet/scene/parallel.hpp"

#include <algorithm>
#include <atomic>

namespace curvet::gpu {

std::optional<Placement> Validity::placement(const Viewport& viewport) const {
    if (viewport.transform == prepared_view && Vec2{viewport.size} / 2.0 == prepared_centre) {
        return Placement{.shift = prepared_centre};
    }
    const Affine to_pixels = viewport.transform * prepared_view.inverse() * Affine::translate(prepared_centre);
    const Vec2 x_axis = to_pixels.linear[0];
    const double zoom = glm::length(x_axis);
    const bool keeps_shapes = glm::distance(to_pixels.linear[1], perpendicular(x_axis)) < 1e-9 * zoom;
    // Far enough out, float products of lengths would underflow.
    if (!keeps_shapes || zoom > zoom_limit || zoom < 1e-6) {
        return {};
    }
    if (cropped && !window.contains(to_pixels.inverse()(Box2{Vec2{0.0}, viewport.size}))) {
        return {};
    }
    return Placement{.rotation = x_axis / zoom, .zoom = zoom, .shift = to_pixels.shift};
}

Geometry prepare(const Scene& scene, const Viewport& viewport, bool keep_sources) {
    constexpr std::size_t shapes_per_block = 64;
    check_patch_count(scene.shapes.size());
    Geometry geometry{.blocks = std::vector<PatchBlock>((scene.shapes.size() + shapes_per_block - 1) / shapes_per_block),
                      .validity = {viewport.transform, Vec2{viewport.size} / 2.0}};
    const Affine to_window = Affine::translate(-geometry.validity.prepared_centre) * viewport.transform;
    std::atomic<std::size_t> patch_count = 0;
    parallel_for(geometry.blocks.size(), [&](std::size_t index) {
        PatchBlock& block = geometry.blocks[index];
        block.keeps_sources = keep_sources;
        const std::size_t end = std::min(scene.shapes.size(), (index + 1) * shapes_per_block);
        for (std::size_t depth = index * shapes_per_block; depth < end; ++depth) {
            append_stroke(scene, scene.shapes.size() - 1 - depth, to_window, block);
        }
        block.patches.shrink_to_fit();
        check_patch_count(patch_count += block.patches.size());
    });
    geometry.patch_count = patch_count;
    for (const PatchBlock& block : geometry.blocks) {
        geometry.validity.cropped |= block.cropped;
        geometry.validity.zoom_limit = std::min(geometry.validity.zoom_limit, block.zoom_limit);
        geometry.general_pens |= block.general_pens;
    }
    return geometry;
}

} // namespace curvet::gpu
