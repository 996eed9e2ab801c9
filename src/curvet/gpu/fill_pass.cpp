#include "curvet/gpu/fill_pass.hpp"

#include <glm/packing.hpp>

#include <algorithm>
#include <utility>

namespace curvet::gpu {
namespace {

using Stage = vk::ShaderStageFlagBits;

constexpr vk::DescriptorType texels = vk::DescriptorType::eUniformTexelBuffer;
constexpr std::array<std::uint32_t, 6> corners_of_block{0, 1, 2, 2, 1, 3};
constexpr std::uint32_t indices_per_block = corners_of_block.size();

/// Lavapipe ends an invocation's loops after 65,535 rounds in all, and a crossing takes two.
constexpr std::size_t most_crossings_in_lavapipes_rows = 30'000;

/// About 64 MB in all. Half of the device's limit is left for what a last item may add.
FillSizes capacity_of(const Device& device) {
    const std::size_t limit = device.limits().maxTexelBufferElements / 2;
    const auto texel_buffer = [&](int bits) { return std::min(std::size_t{1} << bits, limit); };
    return {
        .tables = texel_buffer(19), .grid = texel_buffer(20), .crossings = 1 << 22, .edge_pixels = texel_buffer(22)};
}

} // namespace

FillPass::FillPass(Recorder& recorder, ColorTargets& targets, ShaderSource shaders, bool limit_loops)
    : recorder_(&recorder), targets_(&targets), shaders_(std::move(shaders)), most_(capacity_of(recorder.device())),
      most_in_rows_(limit_loops ? most_crossings_in_lavapipes_rows : SIZE_MAX),
      layout_(recorder.device(), Stage::eVertex | Stage::eFragment,
              {texels, texels, texels, vk::DescriptorType::eCombinedImageSampler}) {}

void FillPass::begin(const Commands& commands) {
    commands_ = &commands;
    plan_ = {};
    has_waiting_steps_ = false;
}

void FillPass::draw(const Layer& layer, std::span<const FillItem> items) {
    Batch batch{ColorTarget::of(layer)};
    for (const FillItem& item : items) {
        if (!item.outline.chunks.empty()) {
            add_outlined(batch, item, item.clip);
        } else if (!item.clip.empty()) {
            add_blocks(batch, item, item.clip, {});
        }
    }
    finish(batch);
}

void FillPass::add_outlined(Batch& batch, const FillItem& item, const Rect& clip) {
    draft_.make(item.outline, clip);
    if (draft_.area().empty()) {
        return;
    }
    if (const auto halves = draft_.halves(most_, most_in_rows_)) {
        for (const Rect& half : *halves) {
            add_outlined(batch, item, half);
        }
        return;
    }
    if (!plan_.has_room(draft_, most_)) {
        finish(batch);
        flush();
    }
    add_blocks(batch, item, draft_.area(), plan_.add(draft_, item.outline));
}

/// A block is two texels: its corner, first run, runs in a row and colour; and its size, place in the grid and paint.
/// A stamp has its whole and fractional place in the atlas instead of runs.
void FillPass::add_blocks(Batch& batch, const FillItem& item, const Rect& area,
                          std::optional<FillPlan::Coverage> coverage) {
    if (batch.table.size() + batch.blocks.size() > most_.tables / 2) {
        finish(batch);
    }
    const glm::ivec2 origin = batch.target.area.min;
    const std::size_t paint = batch.table.size();
    Draw draw;
    if (item.paint != nullptr) {
        draw = {.paint_kind = item.paint->kind, .texture = item.paint->texture.get()};
    }
    if (item.paint != nullptr && draw.paint_kind != paint_stamp) {
        append_paint(*item.paint, origin, batch.table);
    }
    const std::uint32_t color = glm::packUnorm4x8(item.color.straight());
    const glm::ivec2 count = coverage ? blocks_of(area) : glm::ivec2{0};
    if (!coverage) {
        batch.blocks.emplace_back(pack_pair(area.min - origin), pack_pair(glm::floor(item.in_atlas)),
                                  glm::packUnorm2x16(glm::fract(item.in_atlas)), color);
        batch.blocks.emplace_back(pack_pair(area.size()), 0, paint, 0);
    }
    const auto [first_block, first_run] = coverage.value_or(FillPlan::Coverage{});
    for (int index = 0; index < count.x * count.y; ++index) {
        const glm::ivec2 place{index % count.x, index / count.x};
        const glm::ivec2 corner = area.min + place * run_length;
        const auto run = static_cast<std::uint32_t>(place.y * run_length * count.x + place.x);
        batch.blocks.emplace_back(pack_pair(corner - origin), first_run + run, count.x, color);
        batch.blocks.emplace_back(pack_pair(glm::min(area.max - corner, run_length)),
                                  first_block + static_cast<std::uint32_t>(index), paint, 0);
    }
    if (batch.draws.empty() || batch.draws.back().paint_kind != draw.paint_kind ||
        batch.draws.back().texture != draw.texture) {
        batch.draws.push_back(draw);
    }
    batch.draws.back().end = static_cast<std::uint32_t>(batch.blocks.size() / 2);
    batch.bounds = batch.bounds | area;
}

void FillPass::finish(Batch& batch) {
    if (batch.draws.empty()) {
        return;
    }
    if (!coverage_) {
        coverage_.emplace(*recorder_, shaders_);
    }
    // The vertex shader finds a block by its number, so they start at an even texel.
    const auto first = static_cast<std::uint32_t>((batch.table.size() + 1) / 2);
    batch.table.resize(std::size_t{first} * 2);
    batch.table.insert(batch.table.end(), batch.blocks.begin(), batch.blocks.end());
    const vk::BufferView table =
        recorder_->texels(recorder_->temporary(std::as_bytes(std::span{batch.table})), vk::Format::eR32G32B32A32Uint);
    std::vector<std::uint32_t> indices;
    for (std::uint32_t block = first; block < first + batch.draws.back().end; ++block) {
        for (const std::uint32_t corner : corners_of_block) {
            indices.push_back(4 * block + corner);
        }
    }
    const Slice index_buffer = recorder_->temporary(std::as_bytes(std::span{indices}));
    recorder_->draw_calls += batch.draws.size();
    recorder_->add([=, this, coverage = &*coverage_, target = batch.target, bounds = batch.bounds,
                    draws = std::move(batch.draws)](const Commands& commands) {
        targets_->begin(commands, target, bounds);
        layout_.push(commands, 2.0F / glm::vec2{bounds.max - target.area.min});
        commands.bindIndexBuffer(index_buffer.page->handle(), index_buffer.offset, vk::IndexType::eUint32);
        std::uint32_t start = 0;
        for (std::size_t i = 0; i < draws.size(); start = draws[i++].end) {
            commands.bindPipeline(vk::PipelineBindPoint::eGraphics, pipeline(draws[i].paint_kind));
            if (i == 0 || draws[i].texture != draws[i - 1].texture) {
                recorder_->bind(
                    commands, layout_,
                    {table, coverage->grid(), coverage->edge_pixels(), targets_->sampled(draws[i].texture)});
            }
            commands.drawIndexed((draws[i].end - start) * indices_per_block, 1, start * indices_per_block, 0, 0);
        }
        commands.endRenderPass();
    });
    has_waiting_steps_ = true;
    batch = {batch.target};
}

void FillPass::flush() {
    recorder_->flush(*commands_, [&](const Commands& commands) {
        if (has_waiting_steps_ && coverage_) {
            coverage_->compute(commands, plan_);
        }
    });
    begin(*commands_);
}

vk::Pipeline FillPass::pipeline(int paint_kind) {
    if (!pipelines_.contains(paint_kind)) {
        const PipelineDescription description{
            .stages = {{Stage::eVertex, shaders_("fill.vert", "")}, {Stage::eFragment, shaders_("fill.frag", "")}},
            .constants = {static_cast<std::uint32_t>(paint_kind)},
            .output = Output::behind};
        pipelines_.emplace(paint_kind,
                           create_pipeline(recorder_->device(), layout_, targets_->render_pass({}), description));
    }
    return *pipelines_.at(paint_kind);
}

} // namespace curvet::gpu
