#pragma once

#include "curvet/scene/shape.hpp"

#include <optional>
#include <vector>

namespace curvet {

/// One colour of a colour glyph.
struct GlyphLayer {
    std::vector<Path3> contours{};
    std::optional<Fill> fill{}; ///< Without one it is filled as the text is.
};

/// In ems from the pen, with y down. Outer contours run clockwise in every font, so that glyphs can be merged under
/// the nonzero rule.
struct Glyph {
    std::vector<Path3> contours{};
    std::vector<GlyphLayer> layers{}; ///< If there are any, they are filled in place of the contours.
    Box2 bounds{};                    ///< Of the contours.
    bool quadratic = false;           ///< Whether the font holds these curves as quadratics.
};

} // namespace curvet
