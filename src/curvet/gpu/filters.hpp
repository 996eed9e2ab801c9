#pragma once

#include "curvet/gpu/layer_pass.hpp"
#include "curvet/scene/filter.hpp"

#include <functional>

namespace curvet::gpu {

/// The group that a filter works on.
struct FilterSource {
    Affine to_pixels; ///< From the scene.
    Box2 ink;         ///< In those pixels.
    /// Draws it within an area, under this or another transform.
    std::function<Layer(const Affine& to_pixels, const Rect& area)> draw;
};

/// The filter's result within an area, in sRGB values. Throws InputError if it reads too far beyond that.
[[nodiscard]] Layer filtered(LayerPass& pass, const Filter& filter, const FilterSource& source, const Rect& area);

} // namespace curvet::gpu
