#pragma once

#include "curvet/gpu/patch_writer.hpp"

namespace curvet::gpu {

/// Cuts a piece without cusps into patches that the shaders draw accurately at every zoom up to the limit, and drops
/// what is outside the window.
void chop(const Piece& piece, const PatchWriter& writer);

/// Whether a pen of this radius is too wide, or this pen too flat, for a pixel's distance to tell its coverage.
[[nodiscard]] bool needs_ribs_everywhere(const Pen& pen, double radius);

} // namespace curvet::gpu
