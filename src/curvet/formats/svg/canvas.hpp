#pragma once

#include "curvet/formats/svg/xml.hpp"
#include "curvet/scene/affine.hpp"

namespace curvet::svg {

/// What the root element says of the whole picture.
struct Canvas {
    Vec2 size{0.0};     ///< In pixels. A side that the file leaves open is 0.
    Affine view{};      ///< From the root's user space to the canvas.
    Vec2 viewport{0.0}; ///< In user units, for percentages.

    [[nodiscard]] bool has_size() const { return size.x > 0 && size.y > 0; }

    /// With the open sides taken from `otherwise`.
    [[nodiscard]] Canvas completed(Vec2 otherwise) const;
};

/// Throws InputError if the file makes its picture empty.
[[nodiscard]] Canvas canvas_of(const Element& root);

} // namespace curvet::svg
