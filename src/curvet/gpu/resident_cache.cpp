#include "curvet/gpu/resident_cache.hpp"

#include <algorithm>

namespace curvet::gpu {
namespace {

Viewport viewport_on(const Rect& area, const Affine& to_pixels) {
    return {area.size(), Affine::translate(-area.min) * to_pixels};
}

std::optional<Placement> placement_on(const Rect& area, const Affine& to_pixels, const Resident& resident) {
    const std::optional<Placement> placement = resident.validity().placement(viewport_on(area, to_pixels));
    return placement ? placement->from(-area.min) : placement;
}

} // namespace

Placed ResidentCache::place_again(const Placed& placed, const Content& content, const Affine& to_pixels,
                                  const Rect& area) {
    if (const auto placement = placement_on(area, to_pixels, *placed.resident)) {
        return {placed.resident, placed.first, *placement, to_pixels, placed.owner};
    }
    return find(content, placed.owner, to_pixels, area);
}

Placed ResidentCache::find(const Content& content, const Shared<Artwork>* owner, const Affine& to_pixels,
                           const Rect& area) {
    Versions& versions = lists_[{content.shapes.data(), content.shapes.size()}];
    auto& [kept_owner, entries, last_used] = versions;
    // A frame asks in the order that the last one did, so a short search finds most.
    constexpr std::size_t longest_search = 16;
    for (std::size_t i = 0; i < std::min(entries.size(), longest_search); ++i) {
        const std::size_t index = (last_used + i) % entries.size();
        if (const auto placement = placement_on(area, to_pixels, *entries[index].resident)) {
            entries[last_used = index].idle = 0;
            return {entries[index].resident.get(), content.first, *placement, to_pixels, owner};
        }
    }
    if (owner != nullptr) {
        kept_owner = *owner;
    }
    last_used = entries.size();
    entries.push_back({std::make_unique<const Resident>(*store_, content.shapes, viewport_on(area, to_pixels))});
    const Resident* resident = entries.back().resident.get();
    return {resident, content.first, {.shift = resident->validity().centre() + Vec2{area.min}}, to_pixels, owner};
}

void ResidentCache::trim() {
    static constexpr int patience = 4;
    for (auto& [shapes, versions] : lists_) {
        for (Entry& entry : versions.entries) {
            ++entry.idle;
        }
        std::erase_if(versions.entries, [](const Entry& entry) { return entry.idle > patience; });
    }
    std::erase_if(lists_, [](const auto& pair) { return pair.second.entries.empty(); });
}

void ResidentCache::forget_scene() {
    std::erase_if(lists_, [](const auto& pair) { return !pair.second.owner; });
}

} // namespace curvet::gpu
