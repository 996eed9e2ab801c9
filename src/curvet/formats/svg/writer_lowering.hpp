#pragma once

#include "curvet/scene/group.hpp"

// Turns what SVG has no words for into scene values that it has words for.
namespace curvet::svg_writer {

[[nodiscard]] inline bool has_stroke(const Shape& shape) {
    return shape.stroke.hairline || shape.stroke.max_width() > 0;
}

/// Fills that paint what the shape's stroke does. `to_canvas` takes the scene to pixels.
[[nodiscard]] Artwork outlined(const Shape& shape, const Affine& to_canvas);

/// A hairline's dashes as subpaths in pixels of the canvas, where even a reader that scales every stroke draws them
/// right. The shape's transform to the canvas must have an inverse.
[[nodiscard]] Shape hairline_in_pixels(const Shape& shape, const Affine& to_canvas);

/// The image with its border pixels repeated outwards, and the place of its corner.
struct PaddedImage {
    Shared<Image> image;
    Vec2 corner{0.0};
};

/// As far as is needed to hold `box`, which is in the image's pixels. Throws InputError if that is too far.
[[nodiscard]] PaddedImage padded(const Shared<Image>& image, const Box2& box);

} // namespace curvet::svg_writer
