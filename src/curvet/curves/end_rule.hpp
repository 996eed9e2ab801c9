#pragma once

#include <cstdint>

namespace curvet {

/// What stands in for the missing neighbour at each end of an open spline.
enum class EndRule : std::uint8_t {
    mirror, ///< The next point reflected through the end, as in three.js.
    repeat, ///< The end itself.
    zero,   ///< Nothing: the end tangent is zero, as in d3.
    omit,   ///< The first and last points only steer, and the path starts at the second.
};

} // namespace curvet
