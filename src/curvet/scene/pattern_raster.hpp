#pragma once

#include "curvet/scene/viewport.hpp"

#include <vector>

namespace curvet {

/// How a pattern becomes an image that repeats, which is then interpolated linearly. As in browsers, a tile gets a
/// whole number of pixels. Of a tile that is larger than the area to paint, only the part that shows is drawn.
struct PatternRaster {
    /// A view of the pattern's artwork, and where in the image it goes.
    struct Piece {
        Viewport view;
        glm::ivec2 corner{0};
    };

    glm::ivec2 size{1}; ///< At most 4096 a side.
    Affine from_pixels;
    std::vector<Piece> pieces; ///< One to four, which fill the image.
};

/// For painting `area`, in pixels. `to_pixels` takes the tile there, and must have an inverse.
[[nodiscard]] PatternRaster rasterise(const Pattern& pattern, const Affine& to_pixels, const Box2& area);

} // namespace curvet
