#include "curvet/curves/flatten.hpp"

#include "curvet/curves/enclosure.hpp"
#include "curvet/curves/places.hpp"

#include <algorithm>
#include <stdexcept>

namespace curvet {

template <Point V> std::vector<PathParameter> flattening_places(const Path<V>& path, double tolerance) {
    if (!(tolerance > 0)) {
        throw std::invalid_argument("the tolerance must be above 0");
    }
    std::vector<PathParameter> places{{}};
    for (std::size_t segment = 0; segment < path.segment_count(); ++segment) {
        const Cubic<V> cubic = path.segment(segment);
        const double allowed = std::max({tolerance, 1e-12 * cubic.hodograph().longest_leg(), cubic.rounding_noise()});
        double from = 0;
        double step = 1;
        while (from < 1 && !cubic.is_point()) {
            const double to = std::min(from + step, 1.0);
            const double deviation = chord_deviation(cubic.between(from, to));
            // The deviation goes with the square of the step. Aiming a little short makes a second try rare.
            step = (to - from) * std::min(2.0, 0.95 * std::sqrt(allowed / deviation));
            if (!(deviation > allowed)) {
                places.push_back({segment, to});
                from = to;
            }
        }
    }
    return places;
}

template <Point V> std::vector<V> flatten(const Path<V>& path, double tolerance) {
    const std::vector<PathParameter> places = flattening_places(path, tolerance);
    std::vector<V> points(places.size());
    std::ranges::transform(places, points.begin(), [&](PathParameter place) { return point_at(path, place); });
    return points;
}

template std::vector<PathParameter> flattening_places(const Path2&, double);
template std::vector<PathParameter> flattening_places(const Path3&, double);
template std::vector<Vec2> flatten(const Path2&, double);
template std::vector<Vec3> flatten(const Path3&, double);

} // namespace curvet
