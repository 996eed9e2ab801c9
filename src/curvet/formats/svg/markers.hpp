#pragma once

#include "curvet/formats/svg/path_builder.hpp"
#include "curvet/formats/svg/style.hpp"

#include <optional>

namespace curvet::svg {

/// Where one copy of a marker goes.
struct MarkerPlacement {
    Affine transform; ///< From its content into the user space of the shape.
    Box2 viewport;    ///< In the coordinates of its content.
};

/// Nothing if the marker has no size. `viewport` is for percentages.
[[nodiscard]] std::optional<MarkerPlacement> place_marker(const Element& marker, const Vertex& vertex, bool at_start,
                                                          double stroke_width, Vec2 viewport);

} // namespace curvet::svg
