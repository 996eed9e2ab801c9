#pragma once

#include "curvet/formats/read_options.hpp"
#include "curvet/scene/scene.hpp"

#include <string_view>

namespace curvet {

/// The stroked paths and shapes of an SVG. See docs/formats.md for what is supported.
[[nodiscard]] Scene parse_svg(std::string_view text, const Origin& origin);

} // namespace curvet
