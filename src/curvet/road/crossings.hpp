#pragma once

#include "curvet/road/road.hpp"

#include <span>
#include <vector>

namespace curvet {

struct RoadPlace {
    std::size_t road = 0;
    double station = 0;

    auto operator<=>(const RoadPlace&) const = default;
};

/// Where centre lines cross in plan, a road's own included, with the lesser place first. Roads through a junction are
/// meant to cross and are left out, as are lines that run along one another.
[[nodiscard]] std::vector<std::pair<RoadPlace, RoadPlace>> crossings(std::span<const Road> roads);

} // namespace curvet
