#pragma once

#include "curvet/scene/shape.hpp"

#include <span>
#include <vector>

namespace curvet::gpu {

/// A fill whose outline is that of a shape further in front but for a shift, as with the glyphs of a text.
struct Repeat {
    std::size_t shape = 0;
    std::size_t original = 0; ///< Which is no repeat itself.
    Vec2 shift{0.0};          ///< In the window.
};

[[nodiscard]] std::vector<Repeat> find_repeats(std::span<const Shape> shapes, const Affine& to_window);

} // namespace curvet::gpu
