#pragma once

#include "curvet/formats/svg/fonts.hpp"
#include "curvet/formats/svg/shapes.hpp"
#include "curvet/formats/svg/text_content.hpp"
#include "curvet/text/glyph_shapes.hpp"

namespace curvet::svg {

/// Consecutive glyphs of one span, in user space.
struct GlyphRun {
    const TextSpan* span = nullptr;
    std::vector<PlacedGlyph> glyphs{};
    /// The outlines of each Decoration that applies to the span.
    std::array<std::vector<Path3>, decoration_names.size()> decorations{};
};

struct TextLayout {
    std::vector<GlyphRun> runs{};
    Box2 box{}; ///< Around the advance, ascent and descent of every glyph.
    std::set<char32_t> missing{};
};

/// Shapes the text and places it as SVG says. Throws InputError.
[[nodiscard]] TextLayout lay_out(const TextContent& content, Vec2 viewport, Fonts& fonts, ShapeReader& shapes);

/// The innermost of the span and those around it that asks for the decoration, and so gives it its paint. Null if none.
[[nodiscard]] const TextSpan* decorator_of(const TextSpan& span, Decoration decoration);

} // namespace curvet::svg
