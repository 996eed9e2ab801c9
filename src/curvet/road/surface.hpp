#pragma once

#include "curvet/road/road.hpp"
#include "curvet/scene/scene.hpp"

#include <span>
#include <vector>

namespace curvet {

/// What a ribbon is part of. Its own `station` says where.
struct RibbonSource {
    std::size_t road = 0;          ///< An index into the roads.
    std::vector<LaneType> lanes{}; ///< One for each of the ribbon's lanes.
};

struct RoadSurface {
    std::vector<Ribbon> ribbons{};       ///< In paint order. Stations rise evenly along each.
    std::vector<RibbonSource> sources{}; ///< One for each ribbon.
};

struct SurfaceOptions {
    double tolerance = 1e-3;
    double max_length = HUGE_VAL; ///< Of a ribbon, for colours that must follow something along the road.
};

/// The lanes and markings of those roads that have any. The inner edge of a bend is cut back where it would fold.
[[nodiscard]] RoadSurface road_surface(std::span<const Road> roads, const SurfaceOptions& options = {});

[[nodiscard]] Color lane_color(LaneType type);

} // namespace curvet
