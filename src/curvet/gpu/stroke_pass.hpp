#pragma once

#include "curvet/gpu/draw_plan.hpp"
#include "curvet/gpu/stroke_program.hpp"
#include "curvet/gpu/surface.hpp"

#include <map>
#include <memory>

namespace curvet::gpu {

/// Patches in one buffer, from front to back.
struct PatchRanges {
    std::shared_ptr<const Buffer> page;
    std::vector<IndexRange> ranges{};
};

/// A colour layer that shapes are drawn into, with what its strokes remember about its pixels.
struct Canvas {
    Layer color;
    Layer state{};
    Layer depth{};
};

/// Draws strokes behind what a canvas holds.
class StrokePass {
public:
    StrokePass(Recorder& recorder, SurfacePool& surfaces, DrawRules rules, ShaderSource shaders);

    /// The placement and `bounds`, which must hold all that shows, are in the picture's pixels. All strokes of a
    /// canvas must come from one list of shapes, and each only once.
    void draw(Canvas& canvas, std::vector<PatchRanges> patches, const Placement& placement, const Rect& bounds,
              bool general_pens);

private:
    struct PipelineKind {
        Output output = Output::stroke;
        bool general_pens = false;
        bool tests_depth = false;

        auto operator<=>(const PipelineKind&) const = default;
    };

    void bind_pipeline(const Commands& commands, PipelineKind kind);
    void record_patches(const Commands& commands, const PatchRanges& patches, const Frame& frame, PipelineKind& kind,
                        std::size_t most_at_once);

    Recorder* recorder_;
    SurfacePool* surfaces_;
    DrawRules rules_;
    ShaderSource shaders_;
    ConstantTable masks_;
    Layout layout_;
    vk::raii::RenderPass first_pass_; ///< It clears the state and depth.
    vk::raii::RenderPass later_pass_;
    std::map<PipelineKind, vk::raii::Pipeline> pipelines_;
};

} // namespace curvet::gpu
