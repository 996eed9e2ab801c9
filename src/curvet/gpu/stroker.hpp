#pragma once

#include "curvet/gpu/patch_writer.hpp"
#include "curvet/scene/scene.hpp"

#include <cstddef>

namespace curvet::gpu {

/// Appends the patches of a shape's stroke, with its joins, caps and dashes.
void append_stroke(const Shape& shape, std::size_t shape_index, const Affine& scene_to_window, PatchBlock& block);

} // namespace curvet::gpu
