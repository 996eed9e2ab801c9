#pragma once

#include "curvet/formats/read_options.hpp"
#include "curvet/scene/scene.hpp"

#include <string_view>

namespace curvet {

/// An SVG, which may be gzipped. See docs/svg.md for what is supported and which files it may read.
/// Throws InputError.
[[nodiscard]] Scene parse_svg(std::string_view bytes, const Origin& origin);

} // namespace curvet
