#include "curvet/gpu/batches.hpp"

#include <algorithm>
#include <bit>

namespace curvet::gpu {
namespace {

/// Culling this many patches costs a device about as much as another draw call.
constexpr std::uint32_t longest_gap = 256;

int cell_bits_for(const Rect& area) {
    const auto side = static_cast<unsigned>(std::max(area.size().x, area.size().y));
    return static_cast<int>(std::bit_width(std::max(side >> 7, 8U) - 1));
}

} // namespace

Batcher::Batcher(const Rect& area)
    : area_(area), cell_bits_(cell_bits_for(area)), cell_counts_((area.size() >> cell_bits_) + 1) {}

void Batcher::add(const Filling& filling) {
    if (!filling.bounds.empty()) {
        batch_for(1, filling.bounds).fillings.push_back(filling);
    }
}

void Batcher::add(const std::shared_ptr<const Buffer>& page, IndexRange patches, const Rect& bounds) {
    const bool follows = last_stroke_batch_ != SIZE_MAX && patches.first == drawable_end_ &&
                         batches_[last_stroke_batch_].strokes.back().page == page;
    if (bounds.empty()) {
        drawable_end_ += follows ? patches.count : 0;
        return;
    }
    Batch& batch = batch_for(0, bounds);
    const auto index = static_cast<std::size_t>(&batch - batches_.data());
    if (batch.strokes.empty() || batch.strokes.back().page != page) {
        batch.strokes.push_back({page});
    }
    std::vector<IndexRange>& ranges = batch.strokes.back().ranges;
    drawable_end_ = patches.first + patches.count;
    if (follows && index == last_stroke_batch_ &&
        patches.first - ranges.back().first - ranges.back().count <= longest_gap) {
        ranges.back().count = drawable_end_ - ranges.back().first;
    } else {
        ranges.push_back(patches);
    }
    batch.stroke_bounds = batch.stroke_bounds | bounds;
    last_stroke_batch_ = index;
}

Batch& Batcher::batch_for(std::uint32_t parity, const Rect& bounds) {
    if (batches_.empty()) {
        first_parity_ = parity;
    }
    std::uint32_t level = parity;
    if (levels_.empty() && parity == first_parity_) {
        first_bounds_ = first_bounds_ | bounds;
    } else {
        if (levels_.empty()) {
            levels_.resize(static_cast<std::size_t>(cell_counts_.x) * static_cast<std::size_t>(cell_counts_.y));
            static_cast<void>(claim_cells(first_parity_, first_bounds_));
        }
        level = claim_cells(parity, bounds);
    }
    batches_.resize(std::max<std::size_t>(batches_.size(), level / 2 + 1));
    return batches_[level / 2];
}

std::uint32_t Batcher::claim_cells(std::uint32_t parity, const Rect& bounds) {
    const glm::ivec2 first = (bounds.min - area_.min) >> cell_bits_;
    const glm::ivec2 last = (bounds.max - 1 - area_.min) >> cell_bits_;
    const auto row = [&](int y) {
        const auto start = levels_.begin() + std::ptrdiff_t{y} * cell_counts_.x;
        return std::span{start + first.x, start + last.x + 1};
    };
    std::uint32_t level = 0;
    for (int y = first.y; y <= last.y; ++y) {
        level = std::max(level, std::ranges::max(row(y)));
    }
    level += (level ^ parity) & 1;
    for (int y = first.y; y <= last.y; ++y) {
        std::ranges::fill(row(y), level);
    }
    return level;
}

} // namespace curvet::gpu
