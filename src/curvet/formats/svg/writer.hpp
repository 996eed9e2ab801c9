#pragma once

#include "curvet/scene/scene.hpp"

#include <string>

namespace curvet {

/// The scene as SVG, seen from above. Numbers read back exactly. A stroke that varies in width or colour becomes
/// outlines within 1/100 of a pixel of the canvas and 2/255 of a colour channel. Throws InputError for a bad scene.
[[nodiscard]] std::string format_svg(const Scene& scene);

} // namespace curvet
