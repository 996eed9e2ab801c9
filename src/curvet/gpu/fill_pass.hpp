#pragma once

#include "curvet/gpu/color_targets.hpp"
#include "curvet/gpu/coverage_pass.hpp"
#include "curvet/gpu/paints.hpp"

#include <optional>

namespace curvet::gpu {

/// Something to paint within a rectangle.
struct FillItem {
    Rect clip{};
    PlacedOutline outline{}; ///< With no chunks, all of the rectangle is painted.
    Color color = black;
    const DevicePaint* paint = nullptr; ///< If set, only the colour's alpha counts, but for a stamp.
    Vec2 in_atlas{0.0};                 ///< For a stamp: where the clip's corner lies.
};

/// Draws fills behind what a layer holds.
///
/// Their coverage is computed in bulk, ahead of all the steps that wait in the recorder. So a frame's steps must be
/// recorded by flush(), which this also calls when its buffers are full.
class FillPass {
public:
    FillPass(Recorder& recorder, ColorTargets& targets, ShaderSource shaders, bool limit_loops);

    /// Starts afresh, on the command buffer that is being recorded.
    void begin(const Commands& commands);

    /// The items run from front to back. Their clips must lie within the layer.
    void draw(const Layer& layer, std::span<const FillItem> items);

    void flush();

private:
    /// Consecutive blocks that share a pipeline and a texture.
    struct Draw {
        int paint_kind = paint_solid;
        const Surface* texture = nullptr;
        std::uint32_t end = 0;
    };

    /// What one render pass draws.
    struct Batch {
        ColorTarget target;
        Rect bounds{};
        std::vector<Texel> table{}; ///< Paints. The blocks follow them when it is finished.
        std::vector<Texel> blocks{};
        std::vector<Draw> draws{};
    };

    void add_outlined(Batch& batch, const FillItem& item, const Rect& clip);
    void add_blocks(Batch& batch, const FillItem& item, const Rect& area, std::optional<FillPlan::Coverage> coverage);
    void finish(Batch& batch);
    [[nodiscard]] vk::Pipeline pipeline(int paint_kind);

    Recorder* recorder_;
    ColorTargets* targets_;
    ShaderSource shaders_;
    FillSizes most_;
    std::size_t most_in_rows_;
    Layout layout_;
    std::map<int, vk::raii::Pipeline> pipelines_;
    std::optional<CoveragePass> coverage_; ///< Scenes of strokes do without.
    const Commands* commands_ = nullptr;
    FillDraft draft_;
    FillPlan plan_;
    bool has_waiting_steps_ = false;
};

} // namespace curvet::gpu
