#pragma once

#include "curvet/gpu/patch_writer.hpp"
#include "curvet/scene/viewport.hpp"

#include <optional>
#include <vector>

namespace curvet::gpu {

/// Takes prepared geometry to the pixels of a view: a rotation, a zoom and a shift.
struct Placement {
    Vec2 rotation{1, 0}; ///< Cosine and sine.
    double zoom = 1;
    Vec2 shift{0.0};

    [[nodiscard]] Vec2 operator()(Vec2 point) const {
        return (point * rotation.x + perpendicular(point) * rotation.y) * zoom + shift;
    }
};

/// The views that some prepared geometry serves.
struct Validity {
    Viewport prepared;
    PatchTraits traits{};

    /// The origin of the patches, in the pixels of the prepared view.
    [[nodiscard]] Vec2 centre() const { return Vec2{prepared.size} / 2.0; }

    /// How to place the geometry for this view; nothing if it must be prepared again.
    [[nodiscard]] std::optional<Placement> placement(const Viewport& viewport) const;
};

/// A scene's patches, from its front shape to its back one.
struct Geometry {
    std::vector<PatchBlock> blocks{};
    Validity validity;
    std::size_t patch_count = 0;
};

/// Chops the scene into patches for the views around this one, on every core.
[[nodiscard]] Geometry prepare(const Scene& scene, const Viewport& viewport, bool keep_sources);

} // namespace curvet::gpu
