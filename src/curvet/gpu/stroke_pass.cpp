#include "curvet/gpu/stroke_pass.hpp"

#include "curvet/gpu/mask_table.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace curvet::gpu {
namespace {

using Stage = vk::ShaderStageFlagBits;

Buffer upload_masks(const Device& device) {
    const std::vector<std::uint64_t> masks = half_plane_masks();
    Upload upload{device, std::span{masks}.size_bytes(), vk::BufferUsageFlagBits::eUniformTexelBuffer,
                  Residence::device};
    upload.append(std::as_bytes(std::span{masks}));
    return std::move(upload).finish();
}

Bindings create_bindings(const Device& device) {
    using Type = vk::DescriptorType;
    const Type image = device.ordering() == Ordering::raster_order ? Type::eInputAttachment : Type::eStorageImage;
    return {device,
            {{binding_masks, Type::eUniformTexelBuffer, 1, Stage::eFragment},
             {binding_color, image, 1, Stage::eFragment},
             {binding_state, image, 1, Stage::eFragment}}};
}

/// Lavapipe 22 finishes its pixels between commands, but within one it overlaps them with the next draw's geometry.
void record_draws(const vk::raii::CommandBuffer& commands, const DrawGroup& group, std::size_t most_at_once) {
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

StrokePass::StrokePass(const Device& device, DrawRules rules, ShaderSource shaders)
    : device_(&device), rules_(rules), shaders_(std::move(shaders)), masks_(upload_masks(device)),
      masks_view_(device.handle().createBufferView(
          {.buffer = masks_.handle(), .format = vk::Format::eR32G32Uint, .range = VK_WHOLE_SIZE})),
      bindings_(create_bindings(device)), render_pass_(create_render_pass(device)) {
    device.handle().updateDescriptorSets(bindings_.write(binding_masks).setTexelBufferView(*masks_view_), {});
}

DevicePatches StrokePass::upload(Geometry& geometry) const {
    Upload upload{*device_, geometry.patch_count * sizeof(Patch), vk::BufferUsageFlagBits::eVertexBuffer,
                  rules_.any() ? Residence::host : Residence::device};
    for (PatchBlock& block : geometry.blocks) {
        const std::vector<Patch> patches = std::move(block.patches);
        upload.append(std::as_bytes(std::span{patches}));
    }
    return {std::move(upload).finish(), static_cast<std::uint32_t>(geometry.patch_count),
            geometry.validity.traits.general_pens};
}

std::size_t StrokePass::draw(const DevicePatches& patches, const Frame& frame) {
    grow_target(frame.size);
    const PipelineKind kind{.general_pens = patches.general_pens};
    DrawPlan plan;
    std::optional<Buffer> indices;
    if (rules_.any()) {
        plan = plan_draws(patches.buffer.mapped<Patch>(), frame.placement, frame.size, rules_);
        indices.emplace(*device_, std::span{plan.indices}.size_bytes(), vk::BufferUsageFlagBits::eIndexBuffer,
                        Residence::host);
        std::ranges::copy(plan.indices, indices->mapped<std::uint32_t>().begin());
    }

    std::size_t draw_calls = 1;
    device_->run([&](const vk::raii::CommandBuffer& commands) {
        target_->begin(commands, frame.size, frame.background);
        bind_pipeline(commands, kind);
        bindings_.bind(commands);
        commands.bindVertexBuffers(0, patches.buffer.handle(), {0});
        const ViewConstants view = view_constants(*device_, frame);
        const glm::vec2 extent = 2.0F / view.clip_scale;
        const glm::vec2 corner = (view.size - extent) / 2.0F;
        commands.setViewport(0, vk::Viewport{corner.x, corner.y, extent.x, extent.y, 0, 1});
        commands.setScissor(0, vk::Rect2D{{}, to_extent(frame.size)});
        bindings_.push(commands, view);
        if (indices) {
            commands.bindIndexBuffer(indices->handle(), 0, vk::IndexType::eUint32);
            draw_calls = record_plan(commands, plan, view, kind);
        } else {
            commands.draw(patches.count, 1, 0, 0);
        }
        commands.endRenderPass();
    });
    return draw_calls;
}

void StrokePass::grow_target(glm::ivec2 size) {
    if (target_) {
        size = glm::max(size, target_->size());
        if (size == target_->size()) {
            return;
        }
        target_.reset();
    }
    target_ = std::make_unique<Target>(*device_, render_pass_, size);
    const vk::DescriptorImageInfo color{.imageView = target_->color_view(), .imageLayout = vk::ImageLayout::eGeneral};
    const vk::DescriptorImageInfo state{.imageView = target_->state_view(), .imageLayout = vk::ImageLayout::eGeneral};
    device_->handle().updateDescriptorSets(
        {bindings_.write(binding_color).setImageInfo(color), bindings_.write(binding_state).setImageInfo(state)}, {});
}

void StrokePass::bind_pipeline(const vk::raii::CommandBuffer& commands, PipelineKind kind) {
    if (!pipelines_.contains(kind)) {
        PipelineDescription description =
            kind.output == Output::color
                ? stroke_program(*device_, shaders_, kind.general_pens, kind.output)
                : PipelineDescription{.stages = {{Stage::eVertex, shaders_("cover.vert", "")},
                                                 {Stage::eFragment, shaders_("seal.frag", "")}},
                                      .output = kind.output};
        description.tests_depth = kind.tests_depth;
        pipelines_.emplace(kind, create_pipeline(*device_, bindings_.layout(), *render_pass_, description));
    }
    commands.bindPipeline(vk::PipelineBindPoint::eGraphics, *pipelines_.at(kind));
}

std::size_t StrokePass::record_plan(const vk::raii::CommandBuffer& commands, const DrawPlan& plan, ViewConstants view,
                                    PipelineKind kind) {
    const bool twice = rules_.one_path_at_a_time;
    // Each draw that waits for its pixels holds about 8 MB of triangles, which a huge scene cannot spare.
    const std::size_t draws_at_once = plan.indices.size() > 1'000'000 ? 8 : 64;
    const std::uint32_t rounds = twice ? 2 : 1;
    std::size_t draw_calls = 0;
    for (const DrawGroup& group : plan.groups) {
        if (group.seal_first) {
            bind_pipeline(commands, {.output = Output::depth, .tests_depth = true});
            commands.draw(3, 1, 0, 0);
            ++draw_calls;
            kind.tests_depth = true; // Until something is sealed, the test would only cost time.
            bind_pipeline(commands, kind);
        }
        for (view.resolving = 0; view.resolving < rounds; ++view.resolving) {
            if (twice) {
                fragment_barrier(commands);
                bindings_.push(commands, view);
            }
            record_draws(commands, group, device_->info().has_multi_draw ? draws_at_once : 1);
            draw_calls += group.draws.size();
        }
    }
    return draw_calls;
}

} // namespace curvet::gpu
