#include "curvet/gpu/geometry.hpp"

#include "curvet/gpu/stroker.hpp"
#include "curvet/scene/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <span>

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

namespace {

/// The patches of the shapes at these depths, counted from the front.
PatchBlock prepare_range(const Scene& scene, std::size_t first, std::size_t count, const Affine& to_window,
                         bool keep_sources) {
    constexpr std::size_t shapes_per_task = 64;
    std::vector<PatchBlock> parts((count + shapes_per_task - 1) / shapes_per_task, {.keeps_sources = keep_sources});
    std::atomic<std::size_t> patch_count = 0;
    parallel_for(parts.size(), [&](std::size_t task) {
        for (std::size_t i = task * shapes_per_task; i < std::min(count, (task + 1) * shapes_per_task); ++i) {
            const std::size_t before = parts[task].patches.size();
            append_stroke(scene, scene.shapes.size() - 1 - first - i, to_window, parts[task]);
            check_patch_count(patch_count += parts[task].patches.size() - before);
        }
    });
    PatchBlock whole = std::move(parts.front());
    whole.patches.reserve(patch_count);
    for (PatchBlock& rest : std::span{parts}.subspan(1)) {
        const PatchBlock part = std::move(rest);
        whole.patches.insert(whole.patches.end(), part.patches.begin(), part.patches.end());
        whole.sources.insert(whole.sources.end(), part.sources.begin(), part.sources.end());
        whole.traits.include(part.traits);
    }
    return whole;
}

} // namespace

Geometry prepare(const Scene& scene, const Viewport& viewport, bool keep_sources) {
    // Blocks this large go back to the system as each is uploaded, so the patches are never held twice.
    constexpr std::size_t shapes_per_block = 1 << 17;
    check_patch_count(scene.shapes.size());
    check_widths(scene.shapes, viewport);
    Geometry geometry{.validity = {viewport}};
    const Affine to_window = Affine::translate(-geometry.validity.centre()) * viewport.transform;
    for (std::size_t first = 0; first < scene.shapes.size(); first += shapes_per_block) {
        const std::size_t count = std::min(shapes_per_block, scene.shapes.size() - first);
        const PatchBlock& block =
            geometry.blocks.emplace_back(prepare_range(scene, first, count, to_window, keep_sources));
        check_patch_count(geometry.patch_count += block.patches.size());
        geometry.validity.traits.include(block.traits);
    }
    return geometry;
}

} // namespace curvet::gpu
