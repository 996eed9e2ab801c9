#pragma once

#include "curvet/formats/document.hpp"

#include <string_view>

namespace curvet {

/// Waypoints as one centripetal Catmull-Rom road. See docs/roads.md.
[[nodiscard]] Document parse_csv(std::string_view text, const Origin& origin, std::optional<GeoPoint> geo_origin);

} // namespace curvet
