#pragma once

#include "curvet/formats/svg/values.hpp"
#include "curvet/text/font_library.hpp"

#include <utility>

namespace curvet::svg {

/// The CSS properties that decide the glyphs of text and their advances. Lists are kept as they were written.
struct FontProperties {
    std::string_view font_family{};
    double font_size = Units{}.font_size;
    double font_size_adjust = 0; ///< The x-height that is wanted, in ems; 0 for the font's own.
    double font_weight = 400;
    double font_stretch = 100;
    FontStyle font_style = FontStyle::normal;
    std::string_view variant_caps{};
    std::string_view variant_ligatures{};
    std::string_view variant_numeric{};
    std::string_view feature_settings{};
    std::string_view variation_settings{};
    std::string_view language{};
    bool kerning = true;
    bool optical_sizing = true;
    Length letter_spacing{};
    Length word_spacing{};

    bool operator==(const FontProperties&) const = default;
};

// Each gives nothing for a value that is not valid.

[[nodiscard]] std::optional<double> parse_font_size(std::string_view text, const Units& inherited);
[[nodiscard]] std::optional<double> parse_font_weight(std::string_view text, double inherited = 400);
[[nodiscard]] std::optional<double> parse_font_stretch(std::string_view text);
[[nodiscard]] std::optional<FontStyle> parse_font_style(std::string_view text);

/// The names and values of the properties that the shorthand `font` sets. Empty if it is not valid.
[[nodiscard]] std::vector<std::pair<std::string_view, std::string_view>> expand_font(std::string_view text);

[[nodiscard]] std::vector<std::string> parse_families(std::string_view text);
[[nodiscard]] std::vector<Feature> features_of(const FontProperties& font);
[[nodiscard]] std::vector<Variation> variations_of(const FontProperties& font);

} // namespace curvet::svg
