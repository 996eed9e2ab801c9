#pragma once

#include "curvet/curves/arc_length.hpp"
#include "curvet/scene/affine.hpp"
#include "curvet/scene/stroke.hpp"

#include <vector>

namespace curvet::gpu {

/// An unbroken stretch of a stroke: a whole subpath or one dash.
struct Contour {
    PathParameter from;
    PathParameter to;
    /// It starts, or ends, where a closed path's last contour runs into its first.
    bool joins_before = false;
    bool joins_after = false;
};

struct Contours {
    std::vector<Contour> list;
    bool some_left_out = false;
};

/// The contours of a path that come within `margin` pixels of the window, and perhaps some more.
[[nodiscard]] Contours contours_near_window(const Path3& path, const Stroke& stroke, const Affine& to_window,
                                            double margin);

} // namespace curvet::gpu
