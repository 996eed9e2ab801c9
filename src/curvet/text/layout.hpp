#pragma once

#include "curvet/text/glyph_shapes.hpp"
#include "curvet/text/paragraph.hpp"

namespace curvet {

/// Which part of each line lies at x = 0, or at the start, middle or end of a path. With `start` it is the left of the
/// widest line, and lines that run right to left end up flush with its right.
enum class Align : std::uint8_t { start, left, center, right };
inline constexpr std::array<std::string_view, 4> align_names{"start", "left", "center", "right"};

struct TextOptions {
    TextStyle style{};
    Align align = Align::start;
    Direction direction = Direction::automatic;
    /// From one baseline to the next, in ems. By default it is the font's ascent, descent and line gap.
    std::optional<double> line_height{};
    /// The first baseline. Past the ends of an open path the text goes straight on, and on a closed one it goes round.
    std::optional<Path2> along{};
    /// Moves the text forwards and down, along the path if there is one.
    Vec2 position{0.0};
};

struct TextBlock {
    std::vector<PlacedGlyph> glyphs{};
    /// From the ascent of the first line to the descent of the last, and as wide as their advances. Along a path it
    /// holds that box of each cluster. Ink may lie outside it.
    Box2 box{};
    std::set<char32_t> missing{}; ///< What no font has, and is drawn as the missing glyph.
};

/// Sets UTF-8 text with its first baseline at y = 0. Lines break only where the text says, and a tab is a space.
/// Throws InputError.
[[nodiscard]] TextBlock layout_text(std::string_view utf8, const TextOptions& options, FontLibrary& fonts);

} // namespace curvet
