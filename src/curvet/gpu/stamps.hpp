#pragma once

#include "curvet/gpu/fill_pass.hpp"
#include "curvet/gpu/layer_pass.hpp"

#include <unordered_map>

namespace curvet::gpu {

/// Works out the coverage of a small outline once for all its repeats.
///
/// The outline is filled on pixels that are stamp_scale times finer, and those are averaged over a whole pixel from
/// each of their corners. A repeat then interpolates between the four corners around its own place.
class Stamps {
public:
    /// The outlines must share a rotation and zoom, and not be crisp.
    void count(const PlacedOutline& outline);

    /// Makes those that were counted often enough.
    void make(ColorTargets& targets, FillPass& fills, LayerPass& layers);

    /// Has the item use its outline's stamp, if there is one. This must live until the item is drawn.
    void apply(FillItem& item) const;

private:
    struct Entry {
        PlacedOutline outline;
        int count = 0;
        Box2 box{};                       ///< Of the outline, placed with no shift.
        std::optional<glm::ivec2> cell{}; ///< Where that box starts in the atlas.
    };

    std::vector<Entry> entries_;
    std::array<std::unordered_map<const Chunk*, std::size_t>, 2> places_; ///< Of the entries, by fill rule.
    DevicePaint atlas_;
};

} // namespace curvet::gpu
