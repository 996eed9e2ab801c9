#pragma once

#include "curvet/formats/document.hpp"

#include <string_view>

namespace curvet {

/// Waypoints as one centripetal Catmull-Rom road. See docs/formats.md.
[[nodiscard]] Document parse_csv(std::string_view text, const Origin& origin);

} // namespace curvet
