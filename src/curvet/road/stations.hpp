#pragma once

#include "curvet/road/road.hpp"

#include <vector>

// What the parts of this module share: the stretches on which a road is smooth.
namespace curvet {

/// The last station at which what ends at this one still holds.
[[nodiscard]] inline double just_before(double station) { return std::nextafter(station, -HUGE_VAL); }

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

    /// In rising order, with both ends. Those within a micrometre of another are left out.
    [[nodiscard]] std::vector<double> sorted();

private:
    double from_;
    double to_;
    std::vector<double> stations_;
};

/// The segments of centre_path() with their stations. A bridge over a gap starts and ends at the same one.
[[nodiscard]] std::vector<RoadSegment> centre_cubics(const Road& road, double tolerance);

} // namespace curvet
