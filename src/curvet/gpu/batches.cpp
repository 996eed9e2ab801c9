#include "curvet/gpu/batches.hpp"

#include <algorithm>
#include <bit>

namespace curvet::gpu {
namespace {

/// Culling this many patches costs a device about as much as another draw call.
constexpr std::uint32_t longest_gap = 256;

constexpr std::uint32_t kind_count = 3;

int cell_bits_for(const Rect& area) {
    const auto side = static_cast<unsigned>(std::max(area.size().x, area.size().y));
    return static_cast<int>(std::bit_width(std::max(side >> 7, 8U) - 1));
}

} // namespace

Batcher::Batcher(const Rect& area)
    : area_(area), cell_bits_(cell_bits_for(area)), cell_counts_((area.size() >> cell_bits_) + 1) {}

void Batcher::add(const Filling& filling) {
    if (filling.bounds.empty()) {
        return;
    }
    const Part* part = filling.group;
    if (part != nullptr && part->content.groups.empty() && part->group->masks.empty() && !part->group->filter) {
        batch_for(Kind::separate_group, filling.bounds).separate_groups.push_back(filling);
    } else {
        batch_for(Kind::filling, filling.bounds).fillings.push_back(filling);
    }
}

void Batcher::add(const std::shared_ptr<const Buffer>& page, IndexRange patches, const Rect& bounds) {
    const bool follows = last_stroke_batch_ != SIZE_MAX && patches.first == drawable_end_ &&
                         batches_[last_stroke_batch_].strokes.back().page == page;
    if (bounds.empty()) {
        drawable_end_ += follows ? patches.count : 0;
        return;
    }
    Batch& batch = batch_for(Kind::stroke, bounds);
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

Batch& Batcher::batch_for(Kind kind, const Rect& bounds) {
    if (batches_.empty()) {
        first_kind_ = kind;
    }
    std::uint32_t level = 0;
    if (levels_.empty() && kind == first_kind_ && kind != Kind::separate_group) {
        first_bounds_ = first_bounds_ | bounds;
    } else {
        if (levels_.empty()) {
            levels_.resize(static_cast<std::size_t>(cell_counts_.x) * static_cast<std::size_t>(cell_counts_.y));
            if (!first_bounds_.empty()) {
                static_cast<void>(claim_cells(first_kind_, first_bounds_));
            }
        }
        level = claim_cells(kind, bounds);
    }
    batches_.resize(std::max<std::size_t>(batches_.size(), level / kind_count + 1));
    return batches_[level / kind_count];
}

std::uint32_t Batcher::claim_cells(Kind kind, const Rect& bounds) {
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
    level += (static_cast<std::uint32_t>(kind) + kind_count - level % kind_count) % kind_count;
    for (int y = first.y; y <= last.y; ++y) {
        std::ranges::fill(row(y), kind == Kind::separate_group ? level + 1 : level);
    }
    return level;
}

} // namespace curvet::gpu
