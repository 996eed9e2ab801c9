#pragma once

#include "curvet/gpu/patch_writer.hpp"
#include "curvet/scene/scene.hpp"

#include <cstddef>

namespace curvet::gpu {

/// Appends the patches of one of the scene's shapes, with its joins, caps and dashes.
void append_stroke(const Scene& scene, std::size_t shape_index, const Affine& scene_to_window, PatchBlock& block);

} // namespace curvet::gpu
