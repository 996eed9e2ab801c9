#pragma once

#include "curvet/formats/opendrive/node.hpp"
#include "curvet/road/road.hpp"

namespace curvet::opendrive {

/// Gives a road, whose segments have been read, the offset, sections and links of its <road>.
void read_lanes(const Node& node, Road& road);

} // namespace curvet::opendrive
