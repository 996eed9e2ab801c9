#pragma once

#include "curvet/formats/read_options.hpp"
#include "curvet/scene/scene.hpp"

#include <string_view>

namespace curvet {

/// Waypoints as one centripetal Catmull-Rom path, fitted to the picture with y up. See docs/formats.md.
[[nodiscard]] Scene parse_csv(std::string_view text, const Origin& origin);

} // namespace curvet
