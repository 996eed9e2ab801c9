#pragma once

#include "curvet/gpu/capture.hpp"
#include "curvet/gpu/capture_pass.hpp"
#include "curvet/gpu/stroke_program.hpp"

namespace curvet::gpu {

/// The vertices that `pass`, a capturing stroke_program(), makes of the geometry. It must have kept its sources.
[[nodiscard]] Capture capture_strokes(const Device& device, const CapturePass& pass, const Geometry& geometry,
                                      const Frame& frame, std::size_t most_records);

} // namespace curvet::gpu
