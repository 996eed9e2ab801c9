#pragma once

#include "curvet/scene/content.hpp"

#include <vector>

namespace curvet {

/// Beyond this many deviations a blur leaves less than 1/30,000.
inline constexpr double blur_reach = 4;

/// Finds boxes that hold all that checked content paints. They may be larger than needed.
struct InkBounds {
    Affine transform{}; ///< From the scene to where the boxes are wanted.
    /// The size of a pixel there, if it is known. Hairlines, and filters that keep whole pixels, reach further by it.
    double pixel = 0;

    /// The centre lines always count, even if nothing is drawn along them.
    [[nodiscard]] Box2 of(const Shape& shape) const;
    [[nodiscard]] Box2 of(const Content& content) const;
    [[nodiscard]] Box2 of(const Part& part) const;

    /// One box for the group as drawn, whose ink lies in `source`, and one for the result of each step.
    [[nodiscard]] std::vector<Box2> of(const Filter& filter, const Box2& source) const;
};

/// What two boxes have in common, which may be nothing.
[[nodiscard]] Box2 intersection(const Box2& a, const Box2& b);

} // namespace curvet
