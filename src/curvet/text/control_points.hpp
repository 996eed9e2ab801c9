#pragma once

#include "curvet/text/glyph_shapes.hpp"

namespace curvet {

/// The points of a glyph as its font holds them, in ems. A TrueType curve has one point off it, not two.
struct ControlPoints {
    std::vector<Vec2> on_curve{}; ///< With those that TrueType implies half way between two others.
    std::vector<Vec2> off_curve{};
    std::vector<Path2> handles{};
};

[[nodiscard]] ControlPoints control_points(const Glyph& glyph);

/// A diagram of each glyph: its contours, squares on the curve, and discs with handles off it. `pixel` is the width of
/// the lines in the text's units.
[[nodiscard]] Artwork draw_control_points(std::span<const PlacedGlyph> glyphs, double pixel = 1);

} // namespace curvet
