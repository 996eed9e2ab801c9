#include "curvet/gpu/capture_pass.hpp"

#include <algorithm>

namespace curvet::gpu {
namespace {

vk::raii::RenderPass pass_without_attachments(const Device& device) {
    const vk::SubpassDescription subpass;
    return device.handle().createRenderPass({.subpassCount = 1, .pSubpasses = &subpass});
}

} // namespace

CapturePass::CapturePass(const Device& device, const PipelineDescription& program)
    : device_(&device), route_(device.capture_route()),
      layout_(device, vk::ShaderStageFlagBits::eTessellationEvaluation, {vk::DescriptorType::eStorageBuffer}),
      render_pass_(pass_without_attachments(device)),
      framebuffer_(
          device.handle().createFramebuffer({.renderPass = *render_pass_, .width = 1, .height = 1, .layers = 1})),
      pipeline_(create_pipeline(device, layout_, *render_pass_, program)) {}

Records CapturePass::run(const Draw& draw, std::size_t expected, std::size_t most) const {
    for (std::size_t capacity = std::min(expected + 16, most);; capacity = std::min(4 * capacity, most)) {
        Records records = run_once(draw, capacity);
        if (!records.overflowed || capacity == most) {
            return records;
        }
    }
}

Records CapturePass::run_once(const Draw& draw, std::size_t capacity) const {
    using Usage = vk::BufferUsageFlagBits;
    const bool feedback = route_ == CaptureRoute::feedback;
    constexpr std::size_t header = 16; // The count of stores, padded to a record's alignment.
    const Buffer buffer{*device_, header + capacity * sizeof(Record),
                        feedback ? Usage::eStorageBuffer | Usage::eTransformFeedbackBufferEXT : Usage::eStorageBuffer,
                        Residence::host};
    std::ranges::fill(buffer.mapped<std::byte>(), std::byte{0});
    const vk::DescriptorBufferInfo whole{.buffer = buffer.handle(), .range = VK_WHOLE_SIZE};
    DescriptorSets sets{*device_};
    device_->run([&](const vk::raii::CommandBuffer& commands) {
        commands.beginRenderPass(
            {.renderPass = *render_pass_, .framebuffer = *framebuffer_, .renderArea = {{}, {1, 1}}},
            vk::SubpassContents::eInline);
        commands.bindPipeline(vk::PipelineBindPoint::eGraphics, *pipeline_);
        sets.bind(commands, layout_, {whole});
        if (feedback) {
            commands.bindTransformFeedbackBuffersEXT(0, buffer.handle(), {header}, {buffer.size() - header});
            commands.beginTransformFeedbackEXT(0, {}, {});
        }
        draw(commands, layout_);
        if (feedback) {
            commands.endTransformFeedbackEXT(0, {}, {});
        }
        commands.endRenderPass();
    });

    const std::span<Record> slots = buffer.mapped<Record>(header);
    const auto end = std::ranges::find_if(slots, [](const Record& record) { return record.second.w == 0; });
    // Feedback drops whole primitives without a word, so a buffer with no room for a triangle counts as overflowed.
    return {{slots.begin(), end}, slots.end() - end < 3};
}

} // namespace curvet::gpu
