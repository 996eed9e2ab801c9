#pragma once

#include "curvet/text/glyph.hpp"

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace curvet {

/// A place on an axis of a variable font, such as {"wght", 700}.
struct Variation {
    std::string tag;
    double value = 0;

    auto operator<=>(const Variation&) const = default;
};

/// An OpenType feature, such as {"liga", 0}. 0 is off, 1 is on, and more chooses among alternates.
struct Feature {
    std::string tag;
    std::uint32_t value = 1;

    bool operator==(const Feature&) const = default;
};

struct Axis {
    std::string tag;
    double min = 0;
    double max = 0;
    double value = 0;
};

/// In ems. Each is positive in the direction that its name suggests.
struct FontMetrics {
    double ascent = 0;
    double descent = 0;
    double line_gap = 0;
    double x_height = 0;
    double underline_depth = 0; ///< From the baseline down to the top of the line.
    double underline_thickness = 0;
    double strikeout_height = 0; ///< From the baseline up to the top of the line.
    double strikeout_thickness = 0;
    double subscript_depth = 0;
    double superscript_height = 0;
};

/// The characters from `begin` to `end` of a paragraph, in one script and direction. The rest is their context.
struct TextRun {
    std::u32string_view paragraph;
    std::size_t begin = 0;
    std::size_t end = 0;
    bool right_to_left = false;
    std::uint32_t script = 0; ///< An ISO 15924 tag, or 0 to judge from the characters.
    std::string_view language{};
    std::span<const Feature> features{};
};

/// In ems, with y down.
struct RunGlyph {
    std::uint32_t id = 0;    ///< 0 is the missing glyph.
    std::size_t cluster = 0; ///< The first of the characters that it stands for, as an index into the paragraph.
    double advance = 0;
    Vec2 offset{0.0};
};

/// One face of an OpenType font (TTF, OTF, TTC, WOFF or WOFF2), with its axes set. Copies share everything, and may
/// be used on any thread. Whatever finds the font damaged throws InputError.
class Font {
public:
    /// `index` counts the faces of a collection from 0.
    [[nodiscard]] static Font open(const std::filesystem::path& file, int index = 0);
    /// `name` stands for it in messages.
    [[nodiscard]] static Font from_bytes(std::string bytes, std::string name, int index = 0);

    /// Values are clamped to their axes, later ones win, and axes that the font lacks are ignored.
    /// Asking again gives the same font.
    [[nodiscard]] Font varied(std::span<const Variation> variations) const;

    /// The file, or the name given with the bytes.
    [[nodiscard]] const std::string& name() const;
    [[nodiscard]] const FontMetrics& metrics() const;
    [[nodiscard]] const std::vector<Axis>& axes() const;
    [[nodiscard]] std::uint32_t glyph_count() const;
    [[nodiscard]] bool has(char32_t character) const;
    [[nodiscard]] bool has_color() const;

    /// It is read once, and lives as long as the font.
    [[nodiscard]] const Glyph& glyph(std::uint32_t id) const;

    /// From left to right. A glyph that exists only as COLR version 1 or SVG counts as missing.
    [[nodiscard]] std::vector<RunGlyph> shape(const TextRun& run) const;

    /// Whether one is a copy of the other.
    bool operator==(const Font&) const = default;

private:
    struct Face;
    explicit Font(std::shared_ptr<Face> face) : face_(std::move(face)) {}

    std::shared_ptr<Face> face_;
};

} // namespace curvet
