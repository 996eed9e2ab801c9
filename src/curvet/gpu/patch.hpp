#pragma once

#include <glm/vec2.hpp>

#include <array>
#include <cmath>
#include <cstdint>

namespace curvet::gpu {

#include "shaders/interface.h"

/// One piece of a stroke, as the GPU reads it: a single vertex of six four-word attributes. Lengths are in pixels of
/// the view that it was prepared for, and directions are in pen space (see shaders/common.glsl).
struct Patch {
    std::array<glm::vec2, 2> ends; ///< From the centre of that view.
    std::array<glm::vec2, 3> legs;
    glm::vec2 pen_axis;
    std::array<glm::vec2, 2> ribs;
    std::array<float, 2> radii;
    std::array<float, 2> reaches;
    std::array<std::uint32_t, 2> colors;
    std::uint32_t flags_and_path;
    float bend; ///< The square of the number of steps that it needs at a zoom of 1.

    [[nodiscard]] std::uint32_t flags() const { return flags_and_path >> path_bits; }
    [[nodiscard]] std::uint32_t path() const { return flags_and_path - (flags() << path_bits); }
};

/// What the control shader rounds up to get a patch's number of steps.
[[nodiscard]] inline double wanted_steps(const Patch& patch, double zoom) {
    return std::sqrt(static_cast<double>(patch.bend) * zoom);
}

inline constexpr std::uint32_t patch_attribute_count = 6;
static_assert(sizeof(Patch) == std::size_t{patch_attribute_count} * 16);

} // namespace curvet::gpu
