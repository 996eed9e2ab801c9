#pragma once

#include "curvet/curves/box.hpp"
#include "curvet/gpu/interface.hpp"

#include <glm/vec2.hpp>

#include <array>
#include <cmath>
#include <cstdint>

namespace curvet::gpu {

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

/// A box around the patch's part of the stroke. A hairline may go half a pixel beyond it.
[[nodiscard]] inline Box2 bounds(const Patch& patch) {
    const Vec2 axis = patch.pen_axis;
    const auto leg = [&](Vec2 in_pen_space) {
        return axis * in_pen_space.x + perpendicular(axis) * (in_pen_space.y / glm::dot(axis, axis));
    };
    const Vec2 start = patch.ends[0];
    const Vec2 end = patch.ends[1];
    Box2 box;
    for (const Vec2 point : {start, start + leg(patch.legs[0]), end - leg(patch.legs[2]), end}) {
        box.include(point);
    }
    const Vec2 pen{glm::max(patch.radii[0], patch.radii[1]), glm::max(patch.reaches[0], patch.reaches[1])};
    return box.grown(Vec2{pen.x * std::sqrt((1 + pen.y * pen.y) * glm::dot(axis, axis))});
}

inline constexpr std::uint32_t patch_attribute_count = 6;
static_assert(sizeof(Patch) == std::size_t{patch_attribute_count} * 16);

} // namespace curvet::gpu
