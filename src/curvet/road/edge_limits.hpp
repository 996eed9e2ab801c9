#pragma once

#include "curvet/road/road.hpp"

namespace curvet {

/// How far out a side can be drawn before it folds, or meets itself from across a bend or a corner. So cut back, the
/// two halves of the bend meet in a mitre. `side` is 1 for the left and -1 for the right. Where nothing is in the way
/// the limit is infinite, and on a road without such bends the profile has no pieces.
[[nodiscard]] RoadProfile edge_limit(const Road& road, double side);

} // namespace curvet
