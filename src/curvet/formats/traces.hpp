#pragma once

#include "curvet/formats/document.hpp"
#include "curvet/formats/waypoints.hpp"

// Lines that were recorded or drawn in latitude and longitude.
namespace curvet {

/// Throws std::invalid_argument for a latitude or longitude that is out of range.
[[nodiscard]] GeoPoint geo_point(double latitude, double longitude);

/// In metres east and north of the origin, which this point becomes if there is none yet. Distances and bearings from
/// the origin are exact on the ellipsoid.
[[nodiscard]] Vec2 project(GeoPoint point, std::optional<GeoPoint>& origin);

/// Merges repeats and the jitter of a receiver that stands still, fills in heights that are NaN, and smooths them.
/// Returns whether the trace ends where it starts; its last point is then exactly its first.
bool clean_trace(Waypoints& trace);

/// Adds the road through a trace, unless it is only a point. Its id is its number.
void add_trace(Document& document, Waypoints trace, const std::string& name, std::optional<bool> closed);

} // namespace curvet
