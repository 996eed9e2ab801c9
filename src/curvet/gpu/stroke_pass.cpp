#include "curvet/gpu/stroke_pass.hpp"

#include "curvet/gpu/features.hpp"
#include "curvet/gpu/mask_table.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace curvet::gpu {
namespace {

using Stage = vk::ShaderStageFlagBits;

constexpr vk::PipelineStageFlags fragment_stage = vk::PipelineStageFlagBits::eFragmentShader;
constexpr vk::AccessFlags shader_access = vk::AccessFlagBits::eShaderRead | vk::AccessFlagBits::eShaderWrite;

bool uses_attachments(const Device& device) { return device.ordering() == Ordering::raster_order; }

Layout create_layout(const Device& device) {
    using Type = vk::DescriptorType;
    const Type image = uses_attachments(device) ? Type::eInputAttachment : Type::eStorageImage;
    static_assert(binding_masks == 0 && binding_color == 1 && binding_state == 2);
    return {device, Stage::eFragment, {Type::eUniformTexelBuffer, image, image}};
}

vk::raii::RenderPass create_render_pass(const Device& device, vk::AttachmentLoadOp state_load) {
    constexpr vk::ImageLayout general = vk::ImageLayout::eGeneral;
    const auto attachment = [&](SurfaceKind kind, vk::AttachmentLoadOp load) {
        return vk::AttachmentDescription{.format = format_of(kind, device.ordering()),
                                         .loadOp = load,
                                         .initialLayout = general,
                                         .finalLayout = general};
    };
    const std::array attachments{attachment(SurfaceKind::color, vk::AttachmentLoadOp::eLoad),
                                 attachment(SurfaceKind::state, state_load),
                                 attachment(SurfaceKind::depth, state_load)};
    const vk::AttachmentReference depth{2, general};
    const std::array references{vk::AttachmentReference{0, general}, vk::AttachmentReference{1, general}};
    const vk::SubpassDependency between_draws{.srcStageMask = fragment_stage,
                                              .dstStageMask = fragment_stage,
                                              .srcAccessMask = shader_access,
                                              .dstAccessMask = shader_access,
                                              .dependencyFlags = vk::DependencyFlagBits::eByRegion};
    vk::SubpassDescription subpass;
    vk::RenderPassCreateInfo info{.subpassCount = 1, .pSubpasses = &subpass};
    if (uses_attachments(device)) {
        subpass.flags = vk::SubpassDescriptionFlagBits::eRasterizationOrderAttachmentColorAccessEXT;
        subpass.setColorAttachments(references).setInputAttachments(references).setPDepthStencilAttachment(&depth);
        info.setAttachments(attachments);
    } else if (device.ordering() == Ordering::barriers) {
        info.setDependencies(between_draws);
    }
    return device.handle().createRenderPass(info);
}

void fragment_barrier(const Commands& commands) {
    commands.pipelineBarrier(fragment_stage, fragment_stage, vk::DependencyFlagBits::eByRegion,
                             vk::MemoryBarrier{.srcAccessMask = shader_access, .dstAccessMask = shader_access}, {}, {});
}

/// Each draw that waits for its pixels holds about 8 MB of triangles, which a huge scene cannot spare.
std::size_t draws_at_once(const Device& device, std::span<const PatchRanges> patches) {
    std::size_t count = 0;
    for (const PatchRanges& some : patches) {
        for (const IndexRange& range : some.ranges) {
            count += range.count;
        }
    }
    if (!uses_multi_draw(device.info())) {
        return 1;
    }
    return count > 500'000 ? 2 : 64;
}

/// Lavapipe 22 finishes its pixels between commands, but within one it overlaps them with the next draw's geometry.
void record_draws(const Commands& commands, const DrawGroup& group, std::size_t most_at_once) {
    std::vector<VkMultiDrawIndexedInfoEXT> batch;
    for (const IndexRange& range : group.draws) {
        if (most_at_once == 1) {
            commands.drawIndexed(range.count, 1, range.first, 0, 0);
            continue;
        }
        batch.push_back({.firstIndex = range.first, .indexCount = range.count, .vertexOffset = 0});
        if (batch.size() == most_at_once || &range == &group.draws.back()) {
            // The C call, because its C++ wrapper differs between versions of the headers.
            commands.getDispatcher()->vkCmdDrawMultiIndexedEXT(static_cast<VkCommandBuffer>(*commands),
                                                               static_cast<std::uint32_t>(batch.size()), batch.data(),
                                                               1, 0, sizeof(batch.front()), nullptr);
            batch.clear();
        }
    }
}

} // namespace

StrokePass::StrokePass(Recorder& recorder, SurfacePool& surfaces, DrawRules rules, ShaderSource shaders)
    : recorder_(&recorder), surfaces_(&surfaces), rules_(rules), shaders_(std::move(shaders)),
      masks_(recorder, std::as_bytes(std::span<const std::uint64_t>{half_plane_masks()}), vk::Format::eR32G32Uint),
      layout_(create_layout(recorder.device())),
      first_pass_(create_render_pass(recorder.device(), vk::AttachmentLoadOp::eClear)),
      later_pass_(create_render_pass(recorder.device(), vk::AttachmentLoadOp::eLoad)) {}

void StrokePass::draw(Canvas& canvas, std::vector<PatchRanges> patches, const Placement& placement, const Rect& bounds,
                      bool general_pens) {
    const Rect& area = canvas.color.area;
    const bool first = !canvas.state.surface;
    const bool attached = uses_attachments(recorder_->device());
    if (first) {
        canvas.state = surfaces_->lend(SurfaceKind::state, area);
        if (attached) {
            canvas.depth = surfaces_->lend(SurfaceKind::depth, area);
        } else {
            recorder_->add([state = canvas.state.surface.get()](const Commands& commands) { state->clear(commands); });
        }
    }
    const vk::DescriptorImageInfo color = canvas.color.surface->bound();
    const vk::DescriptorImageInfo state = canvas.state.surface->bound();
    std::vector<vk::ImageView> attachments;
    if (attached) {
        attachments = {color.imageView, state.imageView, canvas.depth.surface->view()};
    }
    const Rect part = (first ? area : bounds & area).moved(-area.min);
    // Lavapipe's cost for a pass grows with its framebuffer.
    const Frame frame{part.max, placement.from(area.min)};
    recorder_->add([=, this, patches = std::move(patches)](const Commands& commands) {
        begin_pass(*recorder_, commands, first ? *first_pass_ : *later_pass_, attachments, frame.size, part);
        PipelineKind kind{.general_pens = general_pens};
        bind_pipeline(commands, kind);
        recorder_->bind(commands, layout_, {masks_.view(), color, state});
        const ViewConstants view = view_constants(recorder_->device(), frame);
        const glm::vec2 extent = 2.0F / view.clip_scale;
        const glm::vec2 corner = (view.size - extent) / 2.0F;
        commands.setViewport(0, vk::Viewport{corner.x, corner.y, extent.x, extent.y, 0, 1});
        layout_.push(commands, view);
        const std::size_t most_at_once = draws_at_once(recorder_->device(), patches);
        for (const PatchRanges& some : patches) {
            record_patches(commands, some, frame, kind, most_at_once);
        }
        commands.endRenderPass();
    });
}

void StrokePass::bind_pipeline(const Commands& commands, PipelineKind kind) {
    const Device& device = recorder_->device();
    if (!pipelines_.contains(kind)) {
        PipelineDescription description =
            kind.output == Output::stroke
                ? stroke_program(device, shaders_, kind.general_pens, kind.output)
                : PipelineDescription{.stages = {{Stage::eVertex, shaders_("cover.vert", "")},
                                                 {Stage::eFragment, shaders_("seal.frag", "")}},
                                      .output = kind.output};
        description.tests_depth = kind.tests_depth;
        pipelines_.emplace(kind, create_pipeline(device, layout_, *first_pass_, description));
    }
    commands.bindPipeline(vk::PipelineBindPoint::eGraphics, *pipelines_.at(kind));
}

void StrokePass::record_patches(const Commands& commands, const PatchRanges& patches, const Frame& frame,
                                PipelineKind& kind, std::size_t most_at_once) {
    recorder_->keep(patches.page);
    commands.bindVertexBuffers(0, patches.page->handle(), {0});
    if (!rules_.any()) {
        for (const IndexRange& range : patches.ranges) {
            commands.draw(range.count, 1, range.first, 0);
        }
        recorder_->draw_calls += patches.ranges.size();
        return;
    }
    const DrawPlan plan = plan_draws(patches.page->mapped<Patch>(), patches.ranges, frame, rules_);
    const Slice indices = recorder_->temporary(std::as_bytes(std::span{plan.indices}));
    commands.bindIndexBuffer(indices.page->handle(), indices.offset, vk::IndexType::eUint32);

    const bool twice = rules_.one_path_at_a_time;
    const std::uint32_t rounds = twice ? 2 : 1;
    ViewConstants view = view_constants(recorder_->device(), frame);
    for (const DrawGroup& group : plan.groups) {
        if (group.seal_first) {
            bind_pipeline(commands, {.output = Output::depth, .tests_depth = true});
            commands.draw(3, 1, 0, 0);
            ++recorder_->draw_calls;
            kind.tests_depth = true; // Until something is sealed, the test would only cost time.
            bind_pipeline(commands, kind);
        }
        for (view.resolving = 0; view.resolving < rounds; ++view.resolving) {
            if (twice) {
                fragment_barrier(commands);
                layout_.push(commands, view);
            }
            record_draws(commands, group, most_at_once);
            recorder_->draw_calls += group.draws.size();
        }
    }
}

} // namespace curvet::gpu
