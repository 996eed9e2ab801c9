#pragma once

#include "curvet/formats/opendrive/node.hpp"
#include "curvet/road/road.hpp"

namespace curvet::opendrive {

/// The header's offset. It turns the map about its origin and then shifts it.
struct Placement {
    Vec3 shift{0.0};
    double heading = 0;
};

/// The reference line of a <road>; empty if it has no length.
[[nodiscard]] std::vector<RoadSegment> read_plan_view(const Node& road, const Placement& placement);

} // namespace curvet::opendrive
