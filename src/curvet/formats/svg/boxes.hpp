#pragma once

#include "curvet/formats/svg/xml.hpp"
#include "curvet/scene/ink.hpp"

#include <optional>

namespace curvet::svg {

[[nodiscard]] inline bool has_area(const Box2& box) { return box.min.x < box.max.x && box.min.y < box.max.y; }

/// The box around the image of a box that may be empty.
[[nodiscard]] inline Box2 mapped(const Box2& box, const Affine& map) { return box.empty() ? box : map(box); }

/// Maps the unit square onto the box.
[[nodiscard]] inline Affine onto(const Box2& box) { return Affine::translate(box.min) * Affine::scale(box.size()); }

/// The element's viewBox, if it has a valid one. One with no area means that nothing is drawn.
[[nodiscard]] std::optional<Box2> view_box_of(const Element& element);

/// Maps a view box onto a viewport, as the element's preserveAspectRatio says.
[[nodiscard]] Affine fit_view_box(const Box2& view_box, const Box2& viewport, const Element& element);

} // namespace curvet::svg
