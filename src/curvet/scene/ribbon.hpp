#pragma once

#include "curvet/curves/cubic.hpp"
#include "curvet/scene/color.hpp"

#include <array>
#include <vector>

namespace curvet {

/// A number that varies along a ribbon, by its four Bézier coefficients.
using RibbonValue = std::array<double, 4>;

/// The part of a ribbon between the edge before it and its own.
struct RibbonLane {
    RibbonValue edge{};
    std::array<Color, 2> colors{}; ///< At the start and the end. Their alpha is not used.

    bool operator==(const RibbonLane&) const = default;
};

/// A line that is painted over the lanes and over earlier marks. What lies beyond the ribbon is cut off.
struct RibbonMark {
    RibbonValue centre{};
    double width = 0;
    Color color = white;
    /// With a gap, it is painted where (station - dash_start) modulo (dash + gap) is less than dash.
    double dash = 0;
    double gap = 0;
    double dash_start = 0;

    bool operator==(const RibbonMark&) const = default;
};

/// A piece of opaque surface in space: the points spine(u) + t across(u), for u from 0 to 1 and t from `edge` to the
/// last lane's edge. No edge may be less than the one before. Pieces that end and start on equal values leave no crack.
///
/// Surfaces hide one another by depth, but only beyond ribbon_overlap; of those that are left, the last shows. So where
/// roads overlap in a junction, one lies cleanly on the other.
struct Ribbon {
    Cubic3 spine{};
    Cubic3 across{};
    RibbonValue station{};
    RibbonValue edge{};
    std::vector<RibbonLane> lanes{}; ///< At least one.
    std::vector<RibbonMark> marks{};

    bool operator==(const Ribbon&) const = default;
};

/// From above, a difference in height. For a camera, one in depth at the target, and in proportion at other depths: a
/// surface hides what is more than 1 + ribbon_overlap / |target - eye| times as deep.
inline constexpr double ribbon_overlap = 1;

/// Through a camera, a ribbon's colours are multiplied by 1 - ribbon_shade (1 - |n . sun| / sun.z) and clamped. There n
/// is the unit normal to spine'(u) and across(u), so that level ground keeps its colour.
inline constexpr Vec3 ribbon_sun{-0.36, 0.48, 0.8};
inline constexpr double ribbon_shade = 0.5;

} // namespace curvet
