#pragma once

#include "curvet/gpu/window.hpp"
#include "curvet/scene/viewport.hpp"

#include <optional>

namespace curvet::gpu {

/// Added around placed boxes, for a hairline's width and for the pixels that an edge only grazes.
inline constexpr double pixel_margin = 1;

/// Takes prepared geometry to the pixels of a view: a rotation, a zoom and a shift.
struct Placement {
    Vec2 rotation{1, 0}; ///< Cosine and sine.
    double zoom = 1;
    Vec2 shift{0.0};

    [[nodiscard]] Vec2 operator()(Vec2 point) const {
        return (point * rotation.x + perpendicular(point) * rotation.y) * zoom + shift;
    }

    [[nodiscard]] Box2 operator()(const Box2& box) const {
        const Vec2 size = box.size();
        const Vec2 half = (size * std::abs(rotation.x) + Vec2{size.y, size.x} * std::abs(rotation.y)) * (zoom / 2);
        const Vec2 centre = (*this)(box.centre());
        return {centre - half, centre + half};
    }

    /// The same, with this pixel as the origin.
    [[nodiscard]] Placement from(glm::ivec2 origin) const { return {rotation, zoom, shift - Vec2{origin}}; }
};

struct Frame {
    glm::ivec2 size{0};
    Placement placement;
};

/// What is true of some prepared geometry taken together.
struct Traits {
    bool cropped = false;      ///< Something outside the window was left out.
    bool general_pens = false; ///< See shaders/common.glsl.
    double zoom_limit = max_zoom;

    void include(const Traits& other) {
        cropped |= other.cropped;
        general_pens |= other.general_pens;
        zoom_limit = glm::min(zoom_limit, other.zoom_limit);
    }
};

/// The views that some prepared geometry serves.
struct Validity {
    Viewport prepared;
    Traits traits{};

    /// The origin of the geometry, in the pixels of the prepared view.
    [[nodiscard]] Vec2 centre() const { return Vec2{prepared.size} / 2.0; }

    [[nodiscard]] Affine to_window() const { return Affine::translate(-centre()) * prepared.transform; }

    /// How to place the geometry for this view; nothing if it must be prepared again.
    [[nodiscard]] std::optional<Placement> placement(const Viewport& viewport) const;
};

} // namespace curvet::gpu
