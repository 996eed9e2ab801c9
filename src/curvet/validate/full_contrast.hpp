#pragma once

#include "curvet/scene/scene.hpp"

namespace curvet {

/// The bare geometry of a checked scene, so that nothing can hide an error in coverage. Each fill and stroke is opaque,
/// in the next corner of the colour cube: any two of those differ fully in some channel, so edges show over other
/// shapes too. So are the lanes of each ribbon, under white marks. Masks become clips, and the background, paints,
/// opacity, blend modes and filters go.
[[nodiscard]] Scene at_full_contrast(const Scene& scene);

} // namespace curvet
