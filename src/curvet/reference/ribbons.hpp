#pragma once

#include "curvet/reference/layer.hpp"

namespace curvet::reference {

/// The ribbons through the viewport's camera, or from above if it has none. What shows is found exactly along 64 lines
/// through each row of pixels.
[[nodiscard]] Layer draw_ribbons(std::span<const Ribbon> ribbons, const Viewport& viewport);

} // namespace curvet::reference
