#pragma once

#include "curvet/road/road.hpp"
#include "curvet/viewer/spline.hpp"

// Edits of the "road" of an entry, which was read as `road`. A knot counts the ends of its segments; without one, an
// edit is of the whole road.
namespace curvet::viewer {

/// At the knot, or else at the start. The bank is in degrees.
[[nodiscard]] double width_of(const Road& road, std::optional<std::size_t> knot);
[[nodiscard]] double bank_of(const Road& road, std::optional<std::size_t> knot);

/// Lanes keep their shares. Those whose widths are cubics in the station change all along.
void set_width(Json& entry, const Road& road, std::optional<std::size_t> knot, double width);
void set_bank(Json& entry, const Road& road, std::optional<std::size_t> knot, double degrees);

/// Writes the bank, and the widths of a road with a lane on each side, as a value for each knot, so that they stay
/// with the points when those move.
void pin_to_knots(Json& entry, const Road& road);

/// The places under an entry's "road" of the numbers, lists and cubics that give its lanes' widths.
[[nodiscard]] std::vector<Json*> lane_widths(Json& road);

} // namespace curvet::viewer
