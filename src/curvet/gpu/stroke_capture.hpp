#pragma once

#include "curvet/gpu/capture.hpp"
#include "curvet/gpu/capture_pass.hpp"
#include "curvet/gpu/patch_writer.hpp"
#include "curvet/gpu/stroke_program.hpp"

namespace curvet::gpu {

/// The vertices that `pass`, a capturing stroke_program(), makes of the patches. They must have their sources.
[[nodiscard]] Capture capture_strokes(const Device& device, const CapturePass& pass, std::span<const PatchBlock> blocks,
                                      const Frame& frame, std::size_t most_records);

} // namespace curvet::gpu
