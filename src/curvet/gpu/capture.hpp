#pragma once

#include "curvet/gpu/piece.hpp"

#include <glm/vec2.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace curvet {

/// One run of the evaluation shader. Each step of a patch is a rectangle, and a corner may be captured more than once.
struct CapturedVertex {
    std::uint32_t patch;
    std::uint32_t step;
    std::uint32_t steps;
    std::uint32_t corner; ///< Bit 0 is set at the step's end, and bit 1 on one side of it.
    glm::vec2 position;   ///< In pixels.
    glm::vec2 centre;     ///< The shader's point on the curve at that end of the step, in pixels.
};

struct Capture {
    std::vector<CapturedVertex> vertices;
    /// For each patch, the part of the scene's curve that it draws. Joins, caps and cropped outlines have none.
    std::vector<std::optional<gpu::Source>> sources;
    bool overflowed = false; ///< There were more vertices than one buffer of the device holds.
};

} // namespace curvet
