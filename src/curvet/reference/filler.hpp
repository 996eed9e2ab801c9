#pragma once

#include "curvet/reference/outline.hpp"
#include "curvet/scene/viewport.hpp"

namespace curvet::reference {

/// The boundary of a shape's fill, which is empty if it has none.
[[nodiscard]] Outline fill_outline(const Shape& shape, const Viewport& viewport);

} // namespace curvet::reference
