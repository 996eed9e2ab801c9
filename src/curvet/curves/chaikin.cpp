#include "curvet/curves/chaikin.hpp"

#include <stdexcept>

namespace curvet {

template <Point V> std::vector<V> cut_corners(std::vector<V> points, std::size_t rounds, bool closed) {
    const std::size_t ends = closed ? 0 : 1;
    if (points.size() < 2 || rounds == 0) {
        return points;
    }
    if (static_cast<double>(points.size()) * std::exp2(static_cast<double>(rounds)) > 0x1p22) {
        throw std::invalid_argument("so many rounds of cutting would give over 4,194,304 points");
    }
    for (std::size_t round = 0; round < rounds; ++round) {
        const std::size_t count = points.size();
        std::vector<V> cut(ends, points.front());
        for (std::size_t i = 0; i + ends < count; ++i) {
            cut.push_back(lerp(points[i], points[(i + 1) % count], 0.25));
            cut.push_back(lerp(points[i], points[(i + 1) % count], 0.75));
        }
        cut.insert(cut.end(), ends, points.back());
        points = std::move(cut);
    }
    return points;
}

template <Point V> Path<V> chaikin(const std::vector<V>& points, bool closed) {
    const std::size_t count = points.size();
    if (count < (closed ? 1U : 3U)) {
        return polyline(points);
    }
    const auto middle_after = [&](std::size_t i) { return lerp(points[i % count], points[(i + 1) % count], 0.5); };
    // The straight ends are parabolas too, about a doubled point, so that they reach their joints at the right speed.
    std::vector<V> control_points;
    for (std::size_t i = 0; i < count; ++i) {
        const V from = closed || i > 0 ? middle_after(i + count - 1) : points[i];
        const V to = closed || i + 1 < count ? middle_after(i) : points[i];
        append_segment(control_points, Cubic<V>::quadratic(from, points[i], to));
    }
    return Path<V>{std::move(control_points), closed};
}

template std::vector<Vec2> cut_corners(std::vector<Vec2>, std::size_t, bool);
template std::vector<Vec3> cut_corners(std::vector<Vec3>, std::size_t, bool);
template Path2 chaikin(const std::vector<Vec2>&, bool);
template Path3 chaikin(const std::vector<Vec3>&, bool);

} // namespace curvet
