#pragma once

#include "curvet/gpu/color_targets.hpp"
#include "curvet/gpu/interface.hpp"
#include "curvet/gpu/pipeline.hpp"
#include "curvet/scene/affine.hpp"

#include <array>
#include <optional>

namespace curvet::gpu {

/// A box that the result of a filter's step is cut to.
struct Region {
    Box2 box;
    Affine from_pixels;
};

/// What shaders/layer.frag does at each pixel.
struct Operation {
    int kind = op_copy;
    std::uint32_t mode = 0;
    std::array<Layer, 2> inputs{};
    std::array<glm::vec4, 5> factors{};
    Affine resampling{}; ///< For op_resample: from the result's pixels to the input's, without turning.
    float opacity = 1;   ///< Of the first input.
    std::optional<Region> region{};
};

/// Makes layers from layers.
class LayerPass {
public:
    LayerPass(Recorder& recorder, SurfacePool& surfaces, ColorTargets& targets, ShaderSource shaders);

    /// `part` must lie within the target's area, and the target must not be an input.
    void apply(const Operation& operation, const ColorTarget& target, const Rect& part, Output output);

    [[nodiscard]] Layer result(const Operation& operation, SurfaceKind kind, const Rect& area);

private:
    struct PipelineKind {
        std::vector<std::uint32_t> constants;
        Output output;
        TargetUse use;

        auto operator<=>(const PipelineKind&) const = default;
    };

    [[nodiscard]] vk::Pipeline pipeline(const PipelineKind& kind);

    Recorder* recorder_;
    SurfacePool* surfaces_;
    ColorTargets* targets_;
    ShaderSource shaders_;
    Layout layout_;
    std::map<PipelineKind, vk::raii::Pipeline> pipelines_;
};

} // namespace curvet::gpu
