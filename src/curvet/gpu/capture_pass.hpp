#pragma once

#include "curvet/gpu/buffer.hpp"
#include "curvet/gpu/pipeline.hpp"
#include "curvet/gpu/records.hpp"

#include <functional>

namespace curvet::gpu {

/// Runs the geometry stages without drawing, and returns what the evaluation shader captured.
class CapturePass {
public:
    /// Throws DeviceError if the device has no way to capture.
    CapturePass(const Device& device, const PipelineDescription& program);

    using Draw = std::function<void(const vk::raii::CommandBuffer&, const Layout&)>;

    /// `draw` binds vertices and draws. It is run again if `expected` records were too few, up to a buffer of `most`.
    [[nodiscard]] Records run(const Draw& draw, std::size_t expected, std::size_t most) const;

private:
    [[nodiscard]] Records run_once(const Draw& draw, std::size_t capacity) const;

    const Device* device_;
    CaptureRoute route_;
    Layout layout_;
    vk::raii::RenderPass render_pass_;
    vk::raii::Framebuffer framebuffer_;
    vk::raii::Pipeline pipeline_;
};

} // namespace curvet::gpu
