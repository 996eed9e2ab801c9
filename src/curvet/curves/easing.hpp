#pragma once

#include "curvet/curves/cubic.hpp"

namespace curvet {

/// CSS's cubic-bezier(x1, y1, x2, y2): y as a function of x along a cubic from (0, 0) to (1, 1).
class Easing {
public:
    /// Throws std::invalid_argument unless x1 and x2 are in [0, 1], and y1 and y2 are finite.
    Easing(double x1, double y1, double x2, double y2);

    [[nodiscard]] static Easing ease() { return {0.25, 0.1, 0.25, 1}; }
    [[nodiscard]] static Easing ease_in() { return {0.42, 0, 1, 1}; }
    [[nodiscard]] static Easing ease_out() { return {0, 0, 0.58, 1}; }
    [[nodiscard]] static Easing ease_in_out() { return {0.42, 0, 0.58, 1}; }

    /// Outside [0, 1] it goes straight on, along the line to the nearest control point that has another x.
    [[nodiscard]] double operator()(double x) const;

private:
    Cubic2 curve_;
};

} // namespace curvet
