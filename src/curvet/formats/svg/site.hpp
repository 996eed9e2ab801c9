#pragma once

#include "curvet/formats/svg/xml.hpp"
#include "curvet/scene/group.hpp"

#include <functional>

namespace curvet::svg {

/// What a paint, clip, mask or filter needs to know of the element that uses it.
struct Site {
    Affine transform{}; ///< From its user space into the drawing.
    Vec2 viewport{0.0};
    Box2 object{};     ///< Its bounding box.
    double detail = 1; ///< About how many pixels a user unit is.
};

/// At least as much as the map stretches any length.
[[nodiscard]] inline double stretch(const Affine& map) { return glm::length(map.disc_extent()); }

[[nodiscard]] inline bool has_inverse(const Affine& map) { return std::isnormal(map.determinant()); }

/// The children of a pattern, clipPath or mask, in their own user space.
struct DrawnArt {
    Shared<Artwork> art;
    Box2 ink;
    std::size_t layers = 0; ///< The uses of other artworks within it, each of which is drawn anew.
};

/// Gives null for an element that is already being drawn.
using ArtSource = std::function<const DrawnArt*(const Element& element, Vec2 viewport, double detail)>;

} // namespace curvet::svg
