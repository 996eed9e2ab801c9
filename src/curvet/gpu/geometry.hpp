#pragma once

#include "curvet/gpu/outline.hpp"
#include "curvet/gpu/patch_writer.hpp"

#include <span>
#include <vector>

namespace curvet::gpu {

struct IndexRange {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

struct PreparedFill {
    SmallBox bounds{};
    IndexRange chunks{};
    glm::vec2 shift{0}; ///< Of its chunks, if they are those of another shape.
    bool is_shared = false;
};

struct PreparedStroke {
    SmallBox bounds{};
    IndexRange patches{};
    bool is_painted = false;
};

/// Some consecutive shapes, prepared for the views around one. Everything in it runs from the front to the back.
struct Geometry {
    PatchBlock strokes{}; ///< Its traits are those of the fills too.
    Outlines fills{};
    std::vector<PreparedStroke> shape_strokes{};
    std::vector<PreparedFill> shape_fills{};
};

/// Chops the shapes with these indices into patches and outlines, on every core.
[[nodiscard]] Geometry prepare(std::span<const Shape> shapes, IndexRange range, const Affine& to_window,
                               bool keep_sources);

/// Ranges that cover `count` shapes from the front. Each is small enough to be held twice while it is uploaded.
[[nodiscard]] std::vector<IndexRange> preparation_ranges(std::size_t count);

} // namespace curvet::gpu
