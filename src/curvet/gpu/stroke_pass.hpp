#pragma once

#include "curvet/gpu/draw_plan.hpp"
#include "curvet/gpu/pipeline.hpp"
#include "curvet/gpu/target.hpp"

#include <map>
#include <optional>

namespace curvet::gpu {

/// Prepared geometry on the device.
struct DevicePatches {
    Buffer buffer; ///< On the host, if draws must be planned.
    std::uint32_t count = 0;
    bool general_pens = false;
};

struct Frame {
    glm::ivec2 size{0};
    Placement placement;
    Color background;
    const Buffer* capture = nullptr; ///< If set, vertices are stored here, and the pixels are meaningless.
};

/// Draws patches into a target that it owns.
class StrokePass {
public:
    StrokePass(const Device& device, DrawRules rules);

    /// Takes the patches out of the geometry.
    [[nodiscard]] DevicePatches upload(Geometry& geometry) const;

    /// Draws, waits, and returns the number of draw calls.
    std::size_t draw(const DevicePatches& patches, const Frame& frame);

    /// Holds the last frame.
    [[nodiscard]] const Target& target() const { return *target_; }

private:
    void grow_target(glm::ivec2 size);
    void bind_pipeline(const vk::raii::CommandBuffer& commands, PipelineKind kind);
    void bind_capture(const Buffer& buffer) const;
    [[nodiscard]] ViewConstants set_view(const vk::raii::CommandBuffer& commands, const Frame& frame) const;
    void push(const vk::raii::CommandBuffer& commands, const ViewConstants& view) const;
    std::size_t record_plan(const vk::raii::CommandBuffer& commands, const DrawPlan& plan, ViewConstants view,
                            PipelineKind kind);

    const Device* device_;
    DrawRules rules_;
    Buffer masks_;
    vk::raii::BufferView masks_view_;
    vk::raii::DescriptorSetLayout set_layout_{nullptr};
    vk::raii::PipelineLayout layout_{nullptr};
    vk::raii::DescriptorPool pool_{nullptr};
    vk::raii::DescriptorSet set_{nullptr};
    vk::raii::RenderPass render_pass_;
    std::map<PipelineKind, vk::raii::Pipeline> pipelines_;
    std::unique_ptr<Target> target_;
};

} // namespace curvet::gpu
