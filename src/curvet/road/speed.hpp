#pragma once

#include "curvet/road/road.hpp"

// Speeds are in km/h. The limits are those of road design, which are set by comfort and lie far below a tyre's grip.
namespace curvet {

/// The side friction that a design may count on: from 0.35 at 20 km/h to 0.09 at 120 km/h.
[[nodiscard]] double side_friction(double speed);

/// The tangent of the bank towards the inside of the bend.
[[nodiscard]] inline double superelevation(const RoadPoint& point) {
    return std::tan(point.curvature > 0 ? -point.bank : point.bank);
}

/// The tightest bend for a speed.
[[nodiscard]] double least_radius(double speed, double superelevation);

/// The speed whose least radius is the bend at this point. It is infinite on a straight.
[[nodiscard]] double safe_speed(const RoadPoint& point);

} // namespace curvet
