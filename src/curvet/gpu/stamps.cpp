#include "curvet/gpu/stamps.hpp"

#include <algorithm>

namespace curvet::gpu {
namespace {

constexpr int largest_stamp = 64; // In pixels.
constexpr glm::ivec2 largest_atlas{1024, 4096};

/// A pixel that only touches a stamp reads this far beyond it.
constexpr int gap = stamp_scale + 2;

} // namespace

void Stamps::count(const PlacedOutline& outline) {
    const std::size_t place =
        places_.at(outline.flags).try_emplace(outline.chunks.data(), entries_.size()).first->second;
    if (place == entries_.size()) {
        entries_.push_back({outline});
    }
    ++entries_[place].count;
}

void Stamps::make(ColorTargets& targets, FillPass& fills, LayerPass& layers) {
    std::vector<FillItem> items;
    glm::ivec2 next{gap};
    Rect atlas;
    for (Entry& entry : entries_) {
        PlacedOutline fine = entry.outline;
        fine.placement.shift = {0, 0};
        for (const Chunk& chunk : fine.chunks) {
            entry.box.include(fine.placement(chunk.bounds.box()));
        }
        // A stamp's cost follows its area, and that of a fill its length.
        const double side = std::max(entry.box.size().x, entry.box.size().y);
        if (side > largest_stamp || entry.count < std::max(side, 8.0)) {
            continue;
        }
        // The first repeat lands on the corners themselves, and so do all of those on a regular grid of pixels.
        entry.box.min -= glm::mod(entry.box.min + entry.outline.placement.shift, 1.0 / stamp_scale);
        const glm::ivec2 size = glm::ceil(entry.box.size() * double{stamp_scale});
        if (next.x + size.x > largest_atlas.x) {
            next = {gap, atlas.max.y + gap};
        }
        if (next.y + size.y > largest_atlas.y) {
            break;
        }
        fine.placement.zoom *= stamp_scale;
        fine.placement.shift = Vec2{next} - entry.box.min * double{stamp_scale};
        items.push_back({.clip = {next, next + size}, .outline = fine});
        atlas.max = glm::max(atlas.max, next + size);
        entry.cell = next;
        next.x += size.x + gap;
    }
    if (atlas.empty()) {
        return;
    }
    atlas.max += 1;
    Layer layer = targets.blank(atlas);
    fills.draw(layer, items);
    for (const int kind : {op_stamp_rows, op_stamp_columns}) {
        layer = layers.result({.kind = kind, .inputs = {layer}}, SurfaceKind::color, atlas);
    }
    atlas_ = {.kind = paint_stamp, .texture = layer.surface};
}

void Stamps::apply(FillItem& item) const {
    const auto& places = places_.at(item.outline.flags);
    const auto place = places.find(item.outline.chunks.data());
    if (place == places.end()) {
        return;
    }
    const auto& [outline, count, box, cell] = entries_[place->second];
    if (cell) {
        const Vec2 corner = box.min + item.outline.placement.shift;
        item.clip = item.clip & Rect::around({corner, corner + box.size()});
        item.outline = {};
        item.paint = &atlas_;
        item.in_atlas = Vec2{*cell} + (Vec2{item.clip.min} - corner) * double{stamp_scale};
    }
}

} // namespace curvet::gpu
