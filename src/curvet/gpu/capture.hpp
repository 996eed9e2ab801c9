#pragma once

#include "curvet/gpu/piece.hpp"

#include <glm/vec2.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace curvet {

/// One corner of the rectangle over a step. All of it is in pixels.
struct CapturedVertex {
    std::uint32_t patch;
    std::uint32_t step;
    std::uint32_t steps;
    std::uint32_t corner; ///< Bit 0 is set at the step's end, and bit 1 on one side of it.
    glm::vec2 position;
    glm::vec2 centre;   ///< The shader's point on the curve at that end of the step.
    glm::vec2 half_rib; ///< From there to the stroke's edge, a quarter turn from the tangent on the pen.

    bool operator==(const CapturedVertex&) const = default;
};

/// What the CPU asked of a patch.
struct CapturedPatch {
    std::optional<gpu::Source> source; ///< Joins, caps and cropped outlines have none.
    double wanted_steps = 1;           ///< Before rounding up and limiting.
};

struct Capture {
    std::vector<CapturedVertex> vertices; ///< In order of patch, step and corner, without exact repeats.
    std::vector<CapturedPatch> patches;
    bool overflowed = false; ///< Some vertices did not fit the capture buffer.
};

} // namespace curvet
