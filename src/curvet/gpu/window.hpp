#pragma once

#include "curvet/scene/affine.hpp"

namespace curvet::gpu {

// Patches are floats, good to about 1/200 px up to 2^16 px. So geometry is prepared for a window around a view, and
// serves every pan, rotation and zoom that keeps within the window and these limits.

/// Half the window's side, and the most that a patch's length or radius may be, in pixels of the prepared view.
inline constexpr double window_reach = 4096;
inline constexpr double max_zoom = 16;
/// The limit when a pen is wider than the window, and its outline is prepared instead of its centre line.
inline constexpr double max_zoom_of_outlines = 2;

inline constexpr Box2 window{Vec2{-window_reach}, Vec2{window_reach}};

} // namespace curvet::gpu
