#pragma once

#include "curvet/scene/viewport.hpp"

#include <span>
#include <vector>

namespace curvet::reference {

/// The part of one lane or mark in a slice of a ribbon, which is so short that it is flat and of one colour.
struct Facet {
    /// In pixels, with a z that is linear in them and grows towards the viewer: the height, or 1 / depth. The inside is
    /// by the even-odd rule, which is right for a slice whose two ends cross.
    std::vector<Vec3> corners{};
    glm::vec4 color{0}; ///< With straight alpha.
    std::size_t slice = 0;
    bool is_mark = false; ///< It shows only where a lane of its slice does.
};

/// The facets that may be in the picture, in paint order.
[[nodiscard]] std::vector<Facet> facets_of(std::span<const Ribbon> ribbons, const Viewport& viewport);

} // namespace curvet::reference
