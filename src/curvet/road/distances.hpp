#pragma once

#include "curvet/curves/arc_length.hpp"
#include "curvet/road/road.hpp"

namespace curvet {

/// A point of a curve in space.
struct CurveSample {
    Vec3 point{0.0};
    Vec3 tangent{0.0};
    double curvature = 0; ///< One over the radius in space.
};

/// A road's centre line by distance in space, which on a slope is more than the station. Gaps do not count. The road
/// must outlive it.
class RoadDistances {
public:
    explicit RoadDistances(const Road& road);

    [[nodiscard]] double length() const { return lengths_.length(); }
    [[nodiscard]] CurveSample at(double distance) const;

private:
    const Road* road_;
    std::vector<RoadSegment> cubics_;
    Path3 joined_;
    ArcLengthTable<Vec3> lengths_;
};

} // namespace curvet
