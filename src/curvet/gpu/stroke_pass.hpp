#pragma once

#include "curvet/gpu/draw_plan.hpp"
#include "curvet/gpu/stroke_program.hpp"
#include "curvet/gpu/target.hpp"

#include <map>
#include <memory>

namespace curvet::gpu {

/// Prepared geometry on the device.
struct DevicePatches {
    Buffer buffer; ///< On the host, if draws must be planned.
    std::uint32_t count = 0;
    bool general_pens = false;
};

/// Draws patches into a target that it owns.
class StrokePass {
public:
    StrokePass(const Device& device, DrawRules rules, ShaderSource shaders);

    /// Takes the patches out of the geometry.
    [[nodiscard]] DevicePatches upload(Geometry& geometry) const;

    /// Draws, waits, and returns the number of draw calls.
    std::size_t draw(const DevicePatches& patches, const Frame& frame);

    /// Holds the last frame.
    [[nodiscard]] const Target& target() const { return *target_; }

private:
    struct PipelineKind {
        Output output = Output::color; ///< Depth is for sealing: see shaders/seal.frag.
        bool general_pens = false;
        bool tests_depth = false;

        auto operator<=>(const PipelineKind&) const = default;
    };

    void grow_target(glm::ivec2 size);
    void bind_pipeline(const vk::raii::CommandBuffer& commands, PipelineKind kind);
    std::size_t record_plan(const vk::raii::CommandBuffer& commands, const DrawPlan& plan, ViewConstants view,
                            PipelineKind kind);

    const Device* device_;
    DrawRules rules_;
    ShaderSource shaders_;
    Buffer masks_;
    vk::raii::BufferView masks_view_;
    Bindings bindings_;
    vk::raii::RenderPass render_pass_;
    std::map<PipelineKind, vk::raii::Pipeline> pipelines_;
    std::unique_ptr<Target> target_;
};

} // namespace curvet::gpu
