#include "curvet/road/distances.hpp"

#include "curvet/curves/places.hpp"
#include "curvet/road/stations.hpp"

namespace curvet {
namespace {

/// The cubics, each moved to start on the end of the one before.
Path3 without_gaps(const std::vector<RoadSegment>& cubics) {
    std::vector<Vec3> points;
    for (const RoadSegment& segment : cubics) {
        Cubic3 cubic = std::get<Cubic3>(segment.shape);
        const Vec3 shift = points.empty() ? Vec3{0.0} : points.back() - cubic.points[0];
        for (Vec3& point : cubic.points) {
            point += shift;
        }
        append_segment(points, cubic);
    }
    return Path3{std::move(points)};
}

} // namespace

RoadDistances::RoadDistances(const Road& road)
    : road_(&road), cubics_(fitted_cubics(road, centre_tolerance)), joined_(without_gaps(cubics_)), lengths_(joined_) {}

CurveSample RoadDistances::at(double distance) const {
    const PathParameter place = lengths_.parameter_at(distance);
    const RoadSegment& fitted = cubics_[place.segment];
    if (is_own_cubic(*road_, segment_at(*road_, (fitted.start + fitted.end) / 2))) {
        return {std::get<Cubic3>(fitted.shape)(place.t), tangent_at(joined_, place), curvature_at(joined_, place)};
    }
    // A fitted cubic runs evenly through its stations.
    const double station = lerp(fitted.start, fitted.end, place.t);
    const RoadPoint point = road_at(*road_, station);
    const RoadProfile::Piece height = road_->height.piece_at(station);
    const double crest = height.cubic.derivative().derivative()(station - height.start);
    const double stretch = std::hypot(1.0, point.grade);
    return {point.position, point.forward, std::hypot(point.curvature * stretch, crest) / std::pow(stretch, 3)};
}

} // namespace curvet
