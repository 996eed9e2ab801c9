#include "curvet/text/layout.hpp"

#include "curvet/scene/errors.hpp"
#include "curvet/scene/scene.hpp"
#include "curvet/text/baseline.hpp"

#include <algorithm>

namespace curvet {
namespace {

std::vector<std::u32string> lines_of(std::u32string_view characters) {
    constexpr std::u32string_view breaks = U"\n\r\v\f\u0085\u2028\u2029";
    std::vector<std::u32string> lines(1);
    char32_t before = 0;
    for (const char32_t character : characters) {
        if (breaks.find(character) == std::u32string_view::npos) {
            lines.back().push_back(character == U'\t' ? U' ' : character);
        } else if (before != U'\r' || character != U'\n') {
            lines.emplace_back();
        }
        before = character;
    }
    return lines;
}

double line_start(const Paragraph& line, Align align, double widest, double path_length) {
    switch (align) {
    case Align::start:
        return line.right_to_left ? widest - line.advance() : 0;
    case Align::center:
        return (path_length - line.advance()) / 2;
    case Align::right:
        return path_length - line.advance();
    case Align::left:
        break;
    }
    return 0;
}

void check(const TextOptions& options) {
    const TextStyle& style = options.style;
    if (!(style.size > 0)) {
        throw InputError("the size of text must be above 0");
    }
    for (const double value : {style.size, style.letter_spacing, style.word_spacing, options.line_height.value_or(0),
                               options.position.x, options.position.y}) {
        if (!(std::abs(value) <= max_magnitude)) {
            throw InputError("the size, spacing and position of text must be numbers within 1e30");
        }
    }
}

} // namespace

TextBlock layout_text(std::string_view utf8, const TextOptions& options, FontLibrary& fonts) {
    check(options);
    const double size = options.style.size;
    const FontMetrics metrics = fonts.primary(options.style.font).metrics();
    const std::optional<Baseline> baseline{options.along};
    TextBlock block;
    std::vector<Paragraph> lines;
    double widest = 0;
    for (const std::u32string& characters : lines_of(decode_utf8(utf8))) {
        const std::array ranges{StyledRange{characters.size(), options.style}};
        Paragraph& line = lines.emplace_back(shape_paragraph(characters, ranges, fonts, options.direction));
        block.missing.merge(line.missing);
        widest = std::max(widest, line.advance());
    }

    const double line_height = size * options.line_height.value_or(metrics.ascent + metrics.descent + metrics.line_gap);
    const auto include = [&](const Affine& bend, Vec2 pen) {
        block.box.include(bend(pen - Vec2{0, metrics.ascent * size}));
        block.box.include(bend(pen + Vec2{0, metrics.descent * size}));
    };
    for (std::size_t row = 0; row < lines.size(); ++row) {
        Vec2 pen =
            options.position + Vec2{line_start(lines[row], options.align, widest, baseline ? baseline->length() : 0),
                                    static_cast<double>(row) * line_height};
        if (!baseline) {
            include({}, pen);
        }
        for (std::span<const ShapedGlyph> rest = lines[row].glyphs; !rest.empty();) {
            // A cluster turns as one, about its middle, so that marks stay on their letters.
            std::size_t count = 0;
            double advance = 0;
            for (; count < rest.size() && rest[count].cluster == rest.front().cluster; ++count) {
                advance += rest[count].advance;
            }
            const Affine bend = baseline ? baseline->bend_at(pen.x + advance / 2) : Affine{};
            include(bend, pen);
            for (const ShapedGlyph& glyph : rest.first(count)) {
                block.glyphs.push_back({glyph.font, glyph.id, bend * Affine::translate(pen) * glyph.from_ems()});
                pen.x += glyph.advance;
            }
            include(bend, pen);
            rest = rest.subspan(count);
        }
    }
    return block;
}

} // namespace curvet
