#pragma once

#include "curvet/scene/image.hpp"
#include "curvet/scene/viewport.hpp"

namespace curvet::reference {

/// The scene with true area coverage, on the CPU and on every core. Throws InputError for a bad scene or viewport.
[[nodiscard]] Image render(const Scene& scene, const Viewport& viewport);

[[nodiscard]] inline Image render(const Scene& scene) { return render(scene, viewport_of(scene)); }

} // namespace curvet::reference
