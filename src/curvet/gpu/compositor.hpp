#pragma once

#include "curvet/gpu/batches.hpp"
#include "curvet/gpu/engine.hpp"
#include "curvet/gpu/resident_cache.hpp"
#include "curvet/gpu/stamps.hpp"

namespace curvet::gpu {

/// Turns shapes and groups into the steps that draw them.
class Compositor {
public:
    explicit Compositor(Engine& engine) : engine_(&engine), residents_(engine.store), textures_(engine.recorder) {}

    /// The layer must be blank.
    void draw(const Layer& layer, const Content& content, const Placed& placed);

    /// Call it once for each picture.
    void trim() {
        residents_.trim();
        textures_.trim();
    }

    /// For when the scene's own shapes have changed.
    void forget_scene() { residents_.forget_scene(); }

private:
    class FillQueue;

    /// A layer of just the part of the area that the content may paint.
    [[nodiscard]] Layer render(const Content& content, const Placed& placed, const Rect& area);
    [[nodiscard]] Layer render(const Shared<Artwork>& art, const Affine& to_pixels, const Rect& area);

    /// None of the parts may have a blend mode.
    void draw_behind(const Layer& layer, std::span<const Part> parts, const Content& content, const Placed& placed);
    void blend_in(const Layer& backdrop, const Part& part, const Placed& placed);

    void queue_fill(FillQueue& queue, const Shape& shape, const Placed& placed, const Filling& filling,
                    const Stamps& stamps);
    void queue_painted_stroke(FillQueue& queue, const Shape& shape, const Placed& placed, const Filling& filling);
    void queue_group(FillQueue& queue, const Part& part, const Placed& placed, const Rect& area);

    void queue_separate_groups(FillQueue& queue, std::span<const Filling> groups, const Content& content,
                               const Placed& placed);

    /// Before its masks and opacity.
    [[nodiscard]] Layer render_group(const Part& part, const Placed& placed, const Rect& area);
    [[nodiscard]] Layer masked(const Layer& layer, const Layer& mask, MaskKind kind);

    /// Nothing if it paints nothing.
    [[nodiscard]] std::optional<DevicePaint> prepare(const Paint& paint, const Affine& path_to_pixels,
                                                     const Rect& area);

    Engine* engine_;
    ResidentCache residents_;
    Textures textures_;
};

} // namespace curvet::gpu
