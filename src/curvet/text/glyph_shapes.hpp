#pragma once

#include "curvet/scene/group.hpp"
#include "curvet/text/font.hpp"

#include <iterator>

namespace curvet {

struct PlacedGlyph {
    Font font;
    std::uint32_t id = 0;
    Affine transform{}; ///< From its ems to the text's units.

    [[nodiscard]] const Glyph& glyph() const { return font.glyph(id); }
};

/// A look for text: this fill and no stroke.
[[nodiscard]] inline Shape filled_text(const Fill& fill = {}) { return {.stroke = {.width = 0.0}, .fill = fill}; }

/// Paints glyphs with the fill, stroke and transform of `look`, whose stroke and paints are in the text's units. The
/// fill rule is always nonzero, and the fill and the stroke each cover a pixel once. A fill of one colour shares the
/// font's paths, and merges only glyphs that touch. Colour glyphs keep their colours, and take the fill's alpha by way
/// of a group. With only a stroke, those that have no contours are still drawn in colour. A stroke follows
/// only the edge of what a fill would cover.
[[nodiscard]] Artwork draw_glyphs(std::span<const PlacedGlyph> glyphs, Shape look = filled_text());

/// Every contour in the text's units, even those that run inside others.
[[nodiscard]] std::vector<Path3> contours_of(std::span<const PlacedGlyph> glyphs);

/// Adds artwork on top of a Scene or another Artwork.
template <class Target> void append(Target& target, Artwork art) {
    for (Group& group : art.groups) {
        group.first += target.shapes.size();
        target.groups.push_back(std::move(group));
    }
    target.shapes.insert(target.shapes.end(), std::move_iterator{art.shapes.begin()},
                         std::move_iterator{art.shapes.end()});
}

} // namespace curvet
