#pragma once

#include "curvet/gpu/rect.hpp"
#include "curvet/gpu/resident.hpp"
#include "curvet/scene/content.hpp"

#include <map>

namespace curvet::gpu {

/// Shapes on the device, and how they land on the picture.
struct Placed {
    const Resident* resident = nullptr;
    std::size_t first = 0; ///< The index of its first shape, as the groups count.
    Placement placement{};
    Affine to_pixels{};
    const Shared<Artwork>* owner = nullptr; ///< Of the shapes; none for those of the scene itself.

    [[nodiscard]] const PreparedStroke& stroke(std::size_t shape) const { return resident->stroke(shape - first); }
    [[nodiscard]] const PreparedFill& fill(std::size_t shape) const { return resident->fill(shape - first); }
    [[nodiscard]] const Resident::Block& block(std::size_t shape) const { return resident->block(shape - first); }

    /// The pixels that something within a prepared box may touch.
    [[nodiscard]] Rect pixels_of(const SmallBox& box) const {
        return box.empty() ? Rect{} : Rect::around(placement(box.box()).grown(Vec2{pixel_margin}));
    }
};

/// The shapes of masks and patterns, and those that a filter needs in another view than the scene's.
class ResidentCache {
public:
    explicit ResidentCache(GeometryStore& store) : store_(&store) {}

    /// The result holds until trim().
    [[nodiscard]] Placed place(const Shared<Artwork>& art, const Affine& to_pixels, const Rect& area) {
        return find(Content::of(*art), &art, to_pixels, area);
    }

    /// Some of the shapes that are already placed, for another view.
    [[nodiscard]] Placed place_again(const Placed& placed, const Content& content, const Affine& to_pixels,
                                     const Rect& area);

    /// Frees what the last few pictures have not used.
    void trim();

    /// For when the scene's own shapes have changed.
    void forget_scene();

private:
    struct Entry {
        std::unique_ptr<const Resident> resident;
        int idle = 0;
    };

    /// One list of shapes, prepared for views that no Placement joins.
    struct Versions {
        Shared<Artwork> owner{}; ///< So that no other shapes can take their address.
        std::vector<Entry> entries{};
        std::size_t last_used = 0;
    };

    [[nodiscard]] Placed find(const Content& content, const Shared<Artwork>* owner, const Affine& to_pixels,
                              const Rect& area);

    GeometryStore* store_;
    std::map<std::pair<const Shape*, std::size_t>, Versions> lists_;
};

} // namespace curvet::gpu
