#pragma once

#include "curvet/formats/document.hpp"

namespace curvet {

/// Each track segment and route as a road without lanes. See docs/roads.md.
[[nodiscard]] Document parse_gpx(std::string_view text, const Origin& origin, std::optional<GeoPoint> geo_origin);

} // namespace curvet
