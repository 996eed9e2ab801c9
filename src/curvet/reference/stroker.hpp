#pragma once

#include "curvet/reference/outline.hpp"
#include "curvet/scene/viewport.hpp"

namespace curvet::reference {

/// A shape's stroke by its definition: the area that its normal sweeps, plus outer joins and caps.
[[nodiscard]] Outline stroke_outline(const Shape& shape, const Viewport& viewport);

} // namespace curvet::reference
