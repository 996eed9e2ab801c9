#include "curvet/gpu/coverage_pass.hpp"

#include "curvet/gpu/mask_table.hpp"

#include <bit>

namespace curvet::gpu {
namespace {

constexpr vk::DescriptorType texels = vk::DescriptorType::eUniformTexelBuffer;
constexpr vk::DescriptorType storage = vk::DescriptorType::eStorageBuffer;
constexpr vk::ShaderStageFlags compute_stage = vk::ShaderStageFlagBits::eCompute;

/// Each of the `count` entries from `first` in the tables takes chunk_size invocations. Returns the entry after them.
std::size_t dispatch(const Commands& commands, const Layout& layout, std::size_t first, std::size_t count) {
    layout.push(commands, glm::uvec2{first, count});
    commands.dispatch(static_cast<std::uint32_t>((count * chunk_size + group_size - 1) / group_size), 1, 1);
    return first + count;
}

} // namespace

CoveragePass::CoveragePass(Recorder& recorder, const ShaderSource& shaders)
    : recorder_(&recorder),
      edge_masks_(recorder, std::as_bytes(std::span<const std::uint32_t>{edge_masks()}), vk::Format::eR32Uint),
      scatter_layout_(recorder.device(), compute_stage, {texels, storage, storage, storage}),
      resolve_layout_(recorder.device(), compute_stage, {texels, storage, storage, storage, texels}),
      scatter_(create_compute_pipeline(recorder.device(), scatter_layout_, shaders("fill_scatter.comp", ""))),
      resolve_(create_compute_pipeline(recorder.device(), resolve_layout_, shaders("fill_resolve.comp", ""))) {}

Slice CoveragePass::scratch(std::shared_ptr<const Buffer>& buffer, std::size_t size) {
    if (!buffer || buffer->size() < size) {
        using Usage = vk::BufferUsageFlagBits;
        buffer = std::make_shared<const Buffer>(
            recorder_->device(), std::bit_ceil(size),
            Usage::eStorageBuffer | Usage::eUniformTexelBuffer | Usage::eTransferDst, Residence::device);
    }
    recorder_->keep(buffer);
    return {buffer, 0, size};
}

void CoveragePass::compute(const Commands& commands, const FillPlan& plan) {
    const Slice grid = scratch(grid_, plan.sizes.grid * sizeof(glm::uvec2));
    const Slice edge_pixels = scratch(edge_pixels_, plan.sizes.edge_pixels * sizeof(std::uint32_t));
    grid_view_ = recorder_->texels(grid, vk::Format::eR32G32Uint);
    edge_pixels_view_ = recorder_->texels(edge_pixels, vk::Format::eR32Uint);
    commands.fillBuffer(grid.page->handle(), 0, grid.size, 0);
    full_barrier(commands);
    if (plan.areas.empty()) {
        return;
    }

    std::vector<Texel> table = plan.areas;
    for (const auto& [segments, jobs] : plan.jobs) {
        table.insert(table.end(), jobs.begin(), jobs.end());
    }
    table.insert(table.end(), plan.row_groups.begin(), plan.row_groups.end());
    const vk::BufferView tables =
        recorder_->texels(recorder_->temporary(std::as_bytes(std::span{table})), vk::Format::eR32G32B32A32Uint);
    const Slice crossings = scratch(crossings_, plan.sizes.crossings * sizeof(glm::uvec2));

    commands.bindPipeline(vk::PipelineBindPoint::eCompute, *scatter_);
    std::size_t next = plan.areas.size();
    for (const auto& [segments, jobs] : plan.jobs) {
        recorder_->keep(segments);
        recorder_->bind(commands, scatter_layout_,
                        {tables, grid.descriptor(), crossings.descriptor(),
                         vk::DescriptorBufferInfo{segments->handle(), 0, VK_WHOLE_SIZE}});
        next = dispatch(commands, scatter_layout_, next, jobs.size());
        full_barrier(commands);
    }
    commands.bindPipeline(vk::PipelineBindPoint::eCompute, *resolve_);
    recorder_->bind(commands, resolve_layout_,
                    {tables, grid.descriptor(), crossings.descriptor(), edge_pixels.descriptor(), edge_masks_.view()});
    dispatch(commands, resolve_layout_, next, plan.row_groups.size());
    full_barrier(commands);
}

} // namespace curvet::gpu
