#pragma once

#include "curvet/text/font_library.hpp"
#include "curvet/text/unicode.hpp"

#include <set>

namespace curvet {

/// What decides the glyphs of some text and their advances. Lengths are in the text's own units.
struct TextStyle {
    FontChoice font{};
    double size = 16; ///< Of the em.
    std::vector<Feature> features{};
    std::string language{}; ///< A BCP 47 tag, for the forms that depend on it.
    /// Between clusters, except within scripts whose letters join. It turns optional ligatures off.
    double letter_spacing = 0;
    double word_spacing = 0; ///< Added to each space.
};

/// The next `length` characters of a paragraph. No ligature or kerning crosses from one range to another, though
/// letters still join.
struct StyledRange {
    std::size_t length = 0;
    TextStyle style{};
};

/// Lengths are in the text's units, with y down.
struct ShapedGlyph {
    Font font;
    std::uint32_t id = 0;
    double size = 0;
    std::size_t cluster = 0; ///< The index of its first character. The glyphs of a cluster lie next to each other.
    std::size_t range = 0;
    bool right_to_left = false;
    double advance = 0; ///< Spacing is added to the rightmost glyph of a cluster.
    Vec2 offset{0.0};
    double spacing = 0; ///< The part of the advance that is letter and word spacing.

    /// From the glyph's ems to the text's units, when the pen is at the origin.
    [[nodiscard]] Affine from_ems() const { return Affine::translate(offset) * Affine::scale(size); }
};

struct Paragraph {
    std::vector<ShapedGlyph> glyphs{}; ///< From left to right. Invisible characters have none.
    bool right_to_left = false;
    std::set<char32_t> missing{}; ///< What no font has, and is drawn as the missing glyph.

    [[nodiscard]] double advance() const;
};

/// Sets one line. Throws InputError for a damaged font, or if the ranges do not add up to the text.
[[nodiscard]] Paragraph shape_paragraph(std::u32string_view characters, std::span<const StyledRange> ranges,
                                        FontLibrary& fonts, Direction direction = Direction::automatic);

} // namespace curvet
