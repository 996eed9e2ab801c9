#pragma once

#include "curvet/gpu/interface.hpp"
#include "curvet/gpu/placement.hpp"

#include <array>
#include <cstdint>
#include <vector>

namespace curvet::gpu {

/// A cubic of a fill's outline, as the GPU reads it, in pixels from the centre of the view that it was prepared for.
using Segment = std::array<glm::vec2, 4>;

/// A box in those pixels, in half the memory.
struct SmallBox {
    glm::vec2 min{HUGE_VALF};
    glm::vec2 max{-HUGE_VALF};

    void include(glm::vec2 point) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }

    [[nodiscard]] bool empty() const { return min.x > max.x; }
    [[nodiscard]] Box2 box() const { return {min, max}; }
};

/// Up to chunk_size consecutive segments of one contour, with what the CPU needs to cull them and to bound their work.
struct Chunk {
    SmallBox bounds{};
    std::uint32_t first = 0;
    float length = 0; ///< The longest of the control polygons.
    float lines = 0;  ///< The most lines that a segment takes at a zoom of 1, before rounding.
    std::uint16_t count = 0;
    bool starts_contour = false;
    bool ends_contour = false;
};

/// Segments are bound in slices, each of which holds the chunks that start within this many. That is under the 128 MiB
/// that every device allows.
inline constexpr std::uint32_t segments_per_slice = 1 << 21;

/// The outlines of some fills.
struct Outlines {
    std::vector<Segment> segments{};
    std::vector<Chunk> chunks{};
};

/// Appends a shape's closed contours, cut into short segments and pressed into the window.
void append_outline(const Shape& shape, const Affine& scene_to_window, Outlines& outlines, Traits& traits);

} // namespace curvet::gpu
