#pragma once

#include "curvet/road/road.hpp"

#include <vector>

namespace curvet {

/// A value, and a station at which the road has it.
struct RoadExtreme {
    double value = 0;
    double station = 0;
};

/// The smallest radius in plan inside any segment, from the curve's own curvature. It is infinite for a straight road.
[[nodiscard]] RoadExtreme min_plan_radius(const Road& road);

/// The same for the C2 spline through the road's knots. A Catmull-Rom spline's curvature jumps at each of them, which
/// makes its least radius smaller than that of the road that they were taken from.
[[nodiscard]] double min_c2_radius(const Road& road);

/// The steepest rise or fall for each metre in plan.
[[nodiscard]] RoadExtreme max_grade(const Road& road);

/// Where one segment ends and the next starts.
struct RoadJoint {
    double station = 0;
    double gap = 0;            ///< In space.
    double kink = 0;           ///< The turn in plan.
    double curvature_jump = 0; ///< In plan.
};

/// Those between segments that have length, and the seam of a closed road.
[[nodiscard]] std::vector<RoadJoint> road_joints(const Road& road);

/// A stretch on which a measure is at least 1.
struct Excess {
    double from = 0;
    double to = 0;
    RoadExtreme worst{};
    RoadPoint point{}; ///< At the worst station.
};

/// Where the inner edge reaches the centre of its bend. The measure is the edge's offset in plan over the radius.
[[nodiscard]] std::vector<Excess> folds(const Road& road);

/// The measure is the least radius for the speed, in km/h, over the radius.
[[nodiscard]] std::vector<Excess> tight_bends(const Road& road, double speed);

} // namespace curvet
