#pragma once

#include "curvet/curves/cubic.hpp"

#include <2geom/bezier-curve.h>

#include <vector>

namespace curvet::bench {

/// The same cubics as lib2geom's objects, which are built before any timing.
class Lib2geom {
public:
    explicit Lib2geom(const std::vector<Cubic2>& cubics) {
        for (const Cubic2& cubic : cubics) {
            const auto& [a, b, c, d] = cubic.points;
            curves_.emplace_back(point(a), point(b), point(c), point(d));
        }
    }

    [[nodiscard]] double length(std::size_t i, double tolerance) const { return curves_[i].length(tolerance); }
    [[nodiscard]] double nearest(std::size_t i, Vec2 query) const { return curves_[i].nearestTime(point(query)); }

private:
    static Geom::Point point(Vec2 v) { return {v.x, v.y}; }

    std::vector<Geom::CubicBezier> curves_;
};

} // namespace curvet::bench
