#pragma once

#include "curvet/road/road.hpp"

#include <vector>

// What the parts of this module share: the stretches on which a road is smooth.
namespace curvet {

/// The last station at which what ends at this one still holds.
[[nodiscard]] inline double just_before(double station) { return std::nextafter(station, -HUGE_VAL); }

/// Files give one station in several places, each with its own rounding. Those this close are the same.
inline constexpr double least_stretch = 1e-6;

/// The station, kept far enough inside a stretch between breaks that no neighbour's values are read.
[[nodiscard]] inline double inside(double station, double from, double to) {
    const double margin = std::min(2 * least_stretch, (to - from) / 2);
    return std::min(std::max(station, from + margin), to - margin);
}

/// The stations at which a section starts and ends. The first starts at 0.
[[nodiscard]] std::pair<double, double> extent_of(const Road& road, const LaneSection& section);

/// A driving lane with a line along its outer edge, which is finer on the narrow road of a model.
[[nodiscard]] Lane edged_lane(RoadProfile width);

/// One that has length, unless none has.
[[nodiscard]] const RoadSegment& segment_at(const Road& road, double station);

[[nodiscard]] RoadPoint point_on(const Road& road, const RoadSegment& segment, double station);

/// Collects the stations at which something breaks.
class Breaks {
public:
    Breaks(double from, double to) : from_(from), to_(to) {}

    void add(double station);
    void add(const RoadProfile& profile);
    void add_segments(const Road& road);

    /// The lane offset and the widths.
    void add_lanes(const Road& road, const LaneSection& section);

    /// In rising order, with both ends. Those within least_stretch of another are left out.
    [[nodiscard]] std::vector<double> sorted();

private:
    double from_;
    double to_;
    std::vector<double> stations_;
};

/// Whether the segment is the centre line as it stands, heights included.
[[nodiscard]] inline bool is_own_cubic(const Road& road, const RoadSegment& segment) {
    return std::holds_alternative<Cubic3>(segment.shape) && road.height.pieces().empty();
}

/// Cubics for the centre line with its heights, which have the same gaps.
[[nodiscard]] std::vector<RoadSegment> fitted_cubics(const Road& road, double tolerance);

/// The segments of centre_path() with their stations. A bridge over a gap starts and ends at the same one.
[[nodiscard]] std::vector<RoadSegment> centre_cubics(const Road& road, double tolerance);

} // namespace curvet
