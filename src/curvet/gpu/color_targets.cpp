#include "curvet/gpu/color_targets.hpp"

namespace curvet::gpu {
namespace {

vk::raii::RenderPass create_render_pass(const Device& device, const TargetUse& use) {
    using Access = vk::AccessFlagBits;
    using Load = vk::AttachmentLoadOp;
    const bool is_undefined = use.before == vk::ImageLayout::eUndefined;
    const Load without_clearing = is_undefined ? Load::eDontCare : Load::eLoad;
    const vk::AttachmentDescription attachment{.format = use.format,
                                               .loadOp = use.clears ? Load::eClear : without_clearing,
                                               .initialLayout = use.before,
                                               .finalLayout = use.after};
    const bool is_own = use.before == vk::ImageLayout::eGeneral && use.after == use.before;
    const vk::AttachmentReference reference{0, is_own ? use.before : vk::ImageLayout::eColorAttachmentOptimal};
    const auto subpass = vk::SubpassDescription{}.setColorAttachments(reference);
    // They order the changes of layout with whatever an application does before and after.
    constexpr vk::PipelineStageFlags all = vk::PipelineStageFlagBits::eAllCommands;
    constexpr vk::PipelineStageFlags output = vk::PipelineStageFlagBits::eColorAttachmentOutput;
    const std::array dependencies{vk::SubpassDependency{VK_SUBPASS_EXTERNAL, 0, all, output, Access::eMemoryWrite,
                                                        Access::eColorAttachmentRead | Access::eColorAttachmentWrite},
                                  vk::SubpassDependency{0, VK_SUBPASS_EXTERNAL, output, all,
                                                        Access::eColorAttachmentWrite,
                                                        Access::eMemoryRead | Access::eMemoryWrite}};
    return device.handle().createRenderPass(
        vk::RenderPassCreateInfo{}.setAttachments(attachment).setSubpasses(subpass).setDependencies(dependencies));
}

} // namespace

ColorTargets::ColorTargets(Recorder& recorder, SurfacePool& surfaces)
    : recorder_(&recorder), surfaces_(&surfaces),
      sampler_(recorder.device().handle().createSampler({.magFilter = vk::Filter::eLinear,
                                                         .minFilter = vk::Filter::eLinear,
                                                         .addressModeU = vk::SamplerAddressMode::eClampToEdge,
                                                         .addressModeV = vk::SamplerAddressMode::eClampToEdge})),
      placeholder_(std::make_shared<const Surface>(recorder.device(), SurfaceKind::color, glm::ivec2{1})) {
    recorder.prepare([surface = placeholder_](const Commands& commands) { surface->clear(commands); });
}

vk::RenderPass ColorTargets::render_pass(const TargetUse& use) {
    if (!render_passes_.contains(use)) {
        render_passes_.emplace(use, create_render_pass(recorder_->device(), use));
    }
    return *render_passes_.at(use);
}

void ColorTargets::begin(const Commands& commands, const ColorTarget& target, const Rect& part) {
    const Rect within = part.moved(-target.area.min);
    begin_pass(*recorder_, commands, render_pass(target.use), {&target.view, 1}, within.max, within);
    const glm::vec2 size = within.max;
    commands.setViewport(0, vk::Viewport{0, 0, size.x, size.y, 0, 1});
}

Layer ColorTargets::blank(const Rect& area) {
    Layer layer = surfaces_->lend(SurfaceKind::color, area);
    if (layer.surface) {
        recorder_->add([this, target = ColorTarget::of(layer, true)](const Commands& commands) {
            begin(commands, target, target.area);
            commands.endRenderPass();
        });
    }
    return layer;
}

vk::DescriptorImageInfo ColorTargets::sampled(const Surface* surface) const {
    return (surface != nullptr ? *surface : *placeholder_).bound(*sampler_);
}

} // namespace curvet::gpu
