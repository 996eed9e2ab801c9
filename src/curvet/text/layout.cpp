#include "curvet/text/layout.hpp"

#include "curvet/curves/arc_length.hpp"
#include "curvet/scene/errors.hpp"
#include "curvet/scene/scene.hpp"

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

/// A path as an x axis.
class Baseline {
public:
    explicit Baseline(const Path2& path) : path_(moving_part(path)), table_(path_) {}

    [[nodiscard]] double length() const { return table_.length(); }

    /// Takes straight text at `distance` on to the path.
    [[nodiscard]] Affine bend_at(double distance) const {
        const double wrapped = path_.closed() ? distance - std::floor(distance / length()) * length() : distance;
        const PathParameter place = table_.parameter_at(wrapped);
        const Cubic2 segment = path_.segment(place.segment);
        const Vec2 forwards = segment.tangent(place.t);
        const double beyond = wrapped - std::clamp(wrapped, 0.0, length());
        return Affine{{forwards, perpendicular(forwards)}, segment(place.t) + forwards * beyond} *
               Affine::translate({-distance, 0});
    }

private:
    /// Without the segments that have no direction.
    static Path2 moving_part(const Path2& path) {
        std::vector<Vec2> points;
        for (std::size_t i = 0; i < path.segment_count(); ++i) {
            if (!path.segment(i).is_point()) {
                append_segment(points, path.segment(i));
            }
        }
        if (points.empty()) {
            throw InputError("the path for the text has no length");
        }
        return Path2{points, path.closed()};
    }

    Path2 path_;
    ArcLengthTable<Vec2> table_;
};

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
