#pragma once

#include "curvet/formats/json/node.hpp"
#include "curvet/road/road.hpp"

namespace curvet::json {

/// An entry of "paths" that has a "road". Without an id of its own it gets its number.
[[nodiscard]] Road read_road(const Node& entry, std::size_t number);

/// The entry that reads back as this road, with a centre line of Béziers that is within 0.01 mm.
[[nodiscard]] std::string format_road(const Road& road);

} // namespace curvet::json
