#pragma once

#include "curvet/gpu/capture.hpp"
#include "curvet/scene/viewport.hpp"

#include <cstddef>
#include <string>

namespace curvet {

/// In pixels. Floats are good to about 1/100 px at the far corner of the window, at the highest zoom.
inline constexpr double max_vertex_error = 0.02;

struct VertexErrors {
    std::size_t steps = 0;  ///< How many were compared with the scene's curves.
    double worst = 0;       ///< The largest distance, in pixels; infinite if a vertex is missing or not a number.
    std::string worst_at{}; ///< The path, segment and t, and what was wrong there.

    [[nodiscard]] bool acceptable() const { return worst <= max_vertex_error; }
};

/// Compares captured vertices with the scene's curves in doubles. Each step's points must lie on the curve at their t,
/// and its rectangle must hold the normals that it is to draw.
[[nodiscard]] VertexErrors compare(const Capture& capture, const Scene& scene, const Viewport& viewport);

} // namespace curvet
