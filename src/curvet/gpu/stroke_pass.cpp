#include "curvet/gpu/stroke_pass.hpp"

#include "curvet/gpu/mask_table.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

namespace curvet::gpu {
namespace {

using Stage = vk::ShaderStageFlagBits;

constexpr vk::ShaderStageFlags all_stages =
    Stage::eVertex | Stage::eTessellationControl | Stage::eTessellationEvaluation | Stage::eFragment;

Buffer upload_masks(const Device& device) {
    const std::vector<std::uint64_t> masks = half_plane_masks();
    Upload upload{device, std::span{masks}.size_bytes(),
                  vk::BufferUsageFlagBits::eUniformTexelBuffer | vk::BufferUsageFlagBits::eStorageBuffer,
                  Residence::device};
    upload.append(std::as_bytes(std::span{masks}));
    return std::move(upload).finish();
}

vk::DescriptorType image_type(const Device& device) {
    return device.ordering() == Ordering::raster_order ? vk::DescriptorType::eInputAttachment
                                                       : vk::DescriptorType::eStorageImage;
}

vk::WriteDescriptorSet write_to(const vk::raii::DescriptorSet& set, std::uint32_t binding, vk::DescriptorType type) {
    return {.dstSet = *set, .dstBinding = binding, .descriptorType = type};
}

} // namespace

StrokePass::StrokePass(const Device& device, DrawRules rules)
    : device_(&device), rules_(rules), masks_(upload_masks(device)),
      masks_view_(device.handle().createBufferView(
          {.buffer = masks_.handle(), .format = vk::Format::eR32G32Uint, .range = VK_WHOLE_SIZE})),
      render_pass_(create_render_pass(device)) {
    const std::array<vk::DescriptorSetLayoutBinding, 4> bindings{{
        {binding_masks, vk::DescriptorType::eUniformTexelBuffer, 1, Stage::eFragment},
        {binding_color, image_type(device), 1, Stage::eFragment},
        {binding_state, image_type(device), 1, Stage::eFragment},
        {binding_capture, vk::DescriptorType::eStorageBuffer, 1, Stage::eTessellationEvaluation},
    }};
    std::vector<vk::DescriptorPoolSize> sizes;
    std::ranges::transform(bindings, std::back_inserter(sizes),
                           [](const auto& binding) { return vk::DescriptorPoolSize{binding.descriptorType, 1}; });
    const vk::PushConstantRange constants{.stageFlags = all_stages, .size = sizeof(ViewConstants)};
    const vk::raii::Device& handle = device.handle();
    set_layout_ = handle.createDescriptorSetLayout(vk::DescriptorSetLayoutCreateInfo{}.setBindings(bindings));
    layout_ = handle.createPipelineLayout(
        vk::PipelineLayoutCreateInfo{}.setSetLayouts(*set_layout_).setPushConstantRanges(constants));
    pool_ = handle.createDescriptorPool(
        vk::DescriptorPoolCreateInfo{.flags = vk::DescriptorPoolCreateFlagBits::eFreeDescriptorSet, .maxSets = 1}
            .setPoolSizes(sizes));
    set_ = std::move(
        handle
            .allocateDescriptorSets(vk::DescriptorSetAllocateInfo{.descriptorPool = *pool_}.setSetLayouts(*set_layout_))
            .front());
    handle.updateDescriptorSets(
        write_to(set_, binding_masks, vk::DescriptorType::eUniformTexelBuffer).setTexelBufferView(*masks_view_), {});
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
    const bool captures = frame.capture != nullptr;
    grow_target(frame.size);
    // Lavapipe 22 follows even an unused descriptor, so this one must never be left on a buffer that is gone.
    bind_capture(captures ? *frame.capture : masks_);
    const PipelineKind kind{captures ? Program::capture : Program::stroke, patches.general_pens};
    // Bands and second rounds would capture a patch twice. A capture's pixels are not used.
    const DrawRules rules = captures ? DrawRules{.limit_vertices = rules_.limit_vertices} : rules_;
    const DrawPlan plan =
        rules.any() ? plan_draws(patches.buffer.mapped<Patch>(), frame.placement, frame.size, rules) : DrawPlan{};
    std::optional<Buffer> indices;
    if (rules.any()) {
        indices.emplace(*device_, std::span{plan.indices}.size_bytes(), vk::BufferUsageFlagBits::eIndexBuffer,
                        Residence::host);
        std::ranges::copy(plan.indices, indices->mapped<std::uint32_t>().begin());
    }

    std::size_t draw_calls = 1;
    device_->run([&](const vk::raii::CommandBuffer& commands) {
        target_->begin(commands, frame.size, frame.background);
        bind_pipeline(commands, kind);
        commands.bindDescriptorSets(vk::PipelineBindPoint::eGraphics, *layout_, 0, *set_, {});
        commands.bindVertexBuffers(0, patches.buffer.handle(), {0});
        const ViewConstants view = set_view(commands, frame);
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
    device_->handle().updateDescriptorSets({write_to(set_, binding_color, image_type(*device_)).setImageInfo(color),
                                            write_to(set_, binding_state, image_type(*device_)).setImageInfo(state)},
                                           {});
}

void StrokePass::bind_capture(const Buffer& buffer) const {
    const vk::DescriptorBufferInfo info{.buffer = buffer.handle(), .range = VK_WHOLE_SIZE};
    device_->handle().updateDescriptorSets(
        write_to(set_, binding_capture, vk::DescriptorType::eStorageBuffer).setBufferInfo(info), {});
}

void StrokePass::bind_pipeline(const vk::raii::CommandBuffer& commands, PipelineKind kind) {
    if (!pipelines_.contains(kind)) {
        pipelines_.emplace(kind, create_pipeline(*device_, *layout_, *render_pass_, kind));
    }
    commands.bindPipeline(vk::PipelineBindPoint::eGraphics, *pipelines_.at(kind));
}

ViewConstants StrokePass::set_view(const vk::raii::CommandBuffer& commands, const Frame& frame) const {
    // A viewport far larger than the picture is a guard band: the scissor trims steps, and few need clipping.
    const auto& largest = device_->limits().maxViewportDimensions;
    const glm::vec2 extent = glm::min(glm::vec2{largest[0], largest[1]}, 8192.0F);
    const glm::vec2 corner = (glm::vec2{frame.size} - extent) / 2.0F;
    commands.setViewport(0, vk::Viewport{corner.x, corner.y, extent.x, extent.y, 0, 1});
    commands.setScissor(0, vk::Rect2D{{}, to_extent(frame.size)});
    const ViewConstants view{.background = frame.background.premultiplied(),
                             .rotation = frame.placement.rotation,
                             .shift = frame.placement.shift,
                             .size = frame.size,
                             .clip_scale = 2.0F / extent,
                             .zoom = static_cast<float>(frame.placement.zoom),
                             .resolving = 0};
    push(commands, view);
    return view;
}

void StrokePass::push(const vk::raii::CommandBuffer& commands, const ViewConstants& view) const {
    commands.pushConstants<ViewConstants>(*layout_, all_stages, 0, view);
}

std::size_t StrokePass::record_plan(const vk::raii::CommandBuffer& commands, const DrawPlan& plan, ViewConstants view,
                                    PipelineKind kind) {
    const bool twice = rules_.one_path_at_a_time && kind.program == Program::stroke;
    const std::uint32_t rounds = twice ? 2 : 1;
    std::size_t draw_calls = 0;
    for (const DrawGroup& group : plan.groups) {
        commands.setScissor(0, vk::Rect2D{{0, group.top}, to_extent({static_cast<int>(view.size.x), group.height})});
        if (group.seal_first) {
            bind_pipeline(commands, {.program = Program::seal, .tests_depth = true});
            commands.draw(3, 1, 0, 0);
            ++draw_calls;
        }
        // Where nothing is sealed the depth test would only cost time.
        if (std::exchange(kind.tests_depth, group.seal_first) || group.seal_first) {
            bind_pipeline(commands, kind);
        }
        for (view.resolving = 0; view.resolving < rounds; ++view.resolving) {
            if (twice) {
                fragment_barrier(commands);
                push(commands, view);
            }
            for (const IndexRange range : group.draws) {
                commands.drawIndexed(range.count, 1, group.first_index + range.first, 0, 0);
            }
            draw_calls += group.draws.size();
        }
    }
    return draw_calls;
}

} // namespace curvet::gpu
