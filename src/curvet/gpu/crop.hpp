#pragma once

#include "curvet/gpu/patch_writer.hpp"

namespace curvet::gpu {

// Deep zooms. These keep what reaches the GPU within the window, where floats are accurate.

/// False only if the piece paints nothing in the window, and then the block is marked as cropped.
[[nodiscard]] bool is_near_window(const Piece& piece, const PatchWriter& writer);

/// For a pen wider than the window, whose edge floats cannot place from its centre line: writes the piece as triangles
/// cut to the window. False if its edges are too curved for that, and nothing was written.
[[nodiscard]] bool try_to_outline(const Piece& piece, const PatchWriter& writer);

/// Writes the part of the wedge that is in the window.
void crop(const Wedge& wedge, const PatchWriter& writer);

} // namespace curvet::gpu
