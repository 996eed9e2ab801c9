#pragma once

#include "curvet/gpu/renderer.hpp"
#include "curvet/validate/check.hpp"

#include <string>

namespace curvet {

/// Checks the renderer on one scene: its tessellated vertices against the curves, and its picture and bare coverage
/// against the CPU reference.
[[nodiscard]] Subject validate(Renderer& renderer, std::string name, const Scene& scene, const Viewport& viewport);

} // namespace curvet
