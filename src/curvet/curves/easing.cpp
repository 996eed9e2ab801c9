#include "curvet/curves/easing.hpp"

#include <stdexcept>

namespace curvet {

Easing::Easing(double x1, double y1, double x2, double y2) : curve_{{{{0, 0}, {x1, y1}, {x2, y2}, {1, 1}}}} {
    if (!(x1 >= 0 && x1 <= 1 && x2 >= 0 && x2 <= 1 && std::isfinite(y1) && std::isfinite(y2))) {
        throw std::invalid_argument("an easing needs x1 and x2 between 0 and 1, and finite y1 and y2");
    }
}

double Easing::operator()(double x) const {
    if (x > 0 && x < 1) {
        const auto excess = [&](double t) { return curve_(t).x - x; };
        const auto slope = [&](double t) { return curve_.derivative(t).x; };
        return curve_(bracketed_root(excess, slope, {0, 1}, 1e-15)).y;
    }
    const auto& [start, first, second, end] = curve_.points;
    const Vec2 from = x <= 0 ? start : end;
    for (const Vec2 towards : {x <= 0 ? first : second, x <= 0 ? second : first}) {
        if (towards.x != from.x) {
            return from.y + (x - from.x) * (towards.y - from.y) / (towards.x - from.x);
        }
    }
    return from.y;
}

} // namespace curvet
