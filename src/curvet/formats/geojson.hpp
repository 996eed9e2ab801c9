#pragma once

#include "curvet/formats/document.hpp"

namespace curvet {

/// Each line and ring as a road without lanes. See docs/roads.md.
[[nodiscard]] Document parse_geojson(std::string_view text, const Origin& origin, std::optional<GeoPoint> geo_origin);

} // namespace curvet
