#include "curvet/curves/b_spline.hpp"

#include "curvet/curves/hermite.hpp"
#include "curvet/curves/neighbours.hpp"

namespace curvet {

template <Point V> Path<V> b_spline(const std::vector<V>& points, const BSplineOptions& options) {
    std::vector<Neighbourhood<V>> controls = neighbourhoods(points, options.ends, options.closed);
    if (!options.closed && options.ends == EndRule::zero && points.size() > 1) {
        controls.insert(controls.begin(), Neighbourhood<V>{.index = 0});
        controls.push_back({.index = points.size() - 1});
    }
    std::vector<V> knots;
    std::vector<V> tangents;
    for (const auto& [i, before, after] : controls) {
        knots.push_back(points[i] + (after - before) / 6.0);
        tangents.push_back((before + after) / 2.0);
    }
    return hermite(knots, tangents, options.closed);
}

template Path2 b_spline(const std::vector<Vec2>&, const BSplineOptions&);
template Path3 b_spline(const std::vector<Vec3>&, const BSplineOptions&);

} // namespace curvet
