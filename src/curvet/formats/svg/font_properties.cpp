#include "curvet/formats/svg/font_properties.hpp"

#include "curvet/formats/svg/css_syntax.hpp"
#include "curvet/formats/text.hpp"

namespace curvet::svg {
namespace {

/// From a list such as `"wght" 700, "smcp"`.
std::vector<Variation> parse_settings(std::string_view text) {
    constexpr std::size_t tag_size = 4;
    std::vector<Variation> settings;
    while (!text.empty()) {
        std::string_view value = trim(take_outside(text, ","));
        const std::string_view tag = unquoted(value.substr(0, tag_size + 2));
        value = trim(value.substr(std::min(value.size(), tag_size + 2)));
        const std::optional<double> named = named_value<double>(value, {{"", 1}, {"on", 1}, {"off", 0}});
        if (const std::optional<double> number = named ? named : parse_number(value);
            number && tag.size() == tag_size) {
            settings.push_back({std::string{tag}, *number});
        }
    }
    return settings;
}

/// What the keywords of the font-variant properties stand for.
constexpr auto variant_features = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"small-caps", "'smcp'"},
    {"all-small-caps", "'smcp','c2sc'"},
    {"petite-caps", "'pcap'"},
    {"all-petite-caps", "'pcap','c2pc'"},
    {"unicase", "'unic'"},
    {"titling-caps", "'titl'"},
    {"none", "'liga'0,'clig'0,'calt'0"},
    {"no-common-ligatures", "'liga'0,'clig'0"},
    {"no-contextual", "'calt'0"},
    {"discretionary-ligatures", "'dlig'"},
    {"historical-ligatures", "'hlig'"},
    {"lining-nums", "'lnum'"},
    {"oldstyle-nums", "'onum'"},
    {"proportional-nums", "'pnum'"},
    {"tabular-nums", "'tnum'"},
    {"diagonal-fractions", "'frac'"},
    {"stacked-fractions", "'afrc'"},
    {"ordinal", "'ordn'"},
    {"slashed-zero", "'zero'"},
});

/// The property that a word before the size in `font` sets, or nothing.
std::string_view property_for(std::string_view word) {
    if (parse_font_style(word)) {
        return "font-style";
    }
    if (parse_font_weight(word)) {
        return "font-weight";
    }
    if (parse_font_stretch(word) && !word.ends_with('%')) {
        return "font-stretch";
    }
    return is_keyword(word, "small-caps") ? "font-variant-caps" : "";
}

} // namespace

std::optional<double> parse_font_size(std::string_view text, const Units& inherited) {
    constexpr double step = 1.2;
    const double size = inherited.font_size;
    if (const std::optional<Length> length = parse_length(text, inherited)) {
        return length->negative() ? std::nullopt : std::optional{std::max(length->of(size), 0.0)};
    }
    return named_value<double>(text, {{"xx-small", 9},
                                      {"x-small", 10},
                                      {"small", 13},
                                      {"medium", 16},
                                      {"large", 18},
                                      {"x-large", 24},
                                      {"xx-large", 32},
                                      {"xxx-large", 48},
                                      {"larger", size * step},
                                      {"smaller", size / step}});
}

std::optional<double> parse_font_weight(std::string_view text, double inherited) {
    if (const std::optional<double> number = parse_number(text)) {
        return *number >= 1 && *number <= 1000 ? number : std::nullopt;
    }
    const auto stepped = [&](double first_limit, const std::array<double, 3>& weights) {
        return weights.at((inherited >= first_limit ? 1U : 0U) + (inherited >= first_limit + 200 ? 1U : 0U));
    };
    return named_value<double>(text, {{"normal", 400},
                                      {"bold", 700},
                                      {"bolder", std::max(stepped(350, {400, 700, 900}), inherited)},
                                      {"lighter", std::min(stepped(550, {100, 400, 700}), inherited)}});
}

std::optional<double> parse_font_stretch(std::string_view text) {
    if (text.ends_with('%')) {
        const std::optional<double> percent = parse_number(text.substr(0, text.size() - 1));
        return percent > 0 ? percent : std::nullopt;
    }
    return named_value<double>(text, {{"ultra-condensed", 50},
                                      {"extra-condensed", 62.5},
                                      {"condensed", 75},
                                      {"narrower", 75},
                                      {"semi-condensed", 87.5},
                                      {"normal", 100},
                                      {"semi-expanded", 112.5},
                                      {"expanded", 125},
                                      {"wider", 125},
                                      {"extra-expanded", 150},
                                      {"ultra-expanded", 200}});
}

std::optional<FontStyle> parse_font_style(std::string_view text) {
    return parse_keyword<FontStyle>(text.substr(0, text.find(' ')), font_style_names);
}

std::vector<std::pair<std::string_view, std::string_view>> expand_font(std::string_view text) {
    const bool is_keyword_for_all = is_any_keyword(text, {"inherit", "initial", "unset", "revert"});
    std::vector<std::pair<std::string_view, std::string_view>> longhands;
    for (const std::string_view name :
         {"font-family", "font-size", "font-size-adjust", "font-style", "font-weight", "font-stretch", "font-kerning",
          "font-variant", "font-feature-settings", "font-variation-settings", "font-optical-sizing"}) {
        longhands.emplace_back(name, is_keyword_for_all ? text : "initial");
    }
    if (is_keyword_for_all) {
        return longhands;
    }
    const auto take_word = [&] {
        const std::string_view word = text.substr(0, find_outside(text, " \t\r\n\f/"));
        text = trim(text.substr(word.size()));
        return word;
    };
    std::string_view word = take_word();
    for (; !property_for(word).empty(); word = take_word()) {
        if (!is_keyword(word, "normal")) {
            longhands.emplace_back(property_for(word), word);
        }
    }
    if (text.starts_with('/')) { // The line height, which SVG has no use for.
        text = trim(text.substr(1));
        take_word();
    }
    if (text.empty() || !(parse_font_size(word, {}) || word.starts_with("var("))) {
        return {};
    }
    longhands.emplace_back("font-size", word);
    longhands.emplace_back("font-family", text);
    return longhands;
}

std::vector<std::string> parse_families(std::string_view text) {
    std::vector<std::string> families;
    while (!text.empty()) {
        if (const std::string_view name = unquoted(trim(take_outside(text, ","))); !name.empty()) {
            families.emplace_back(name);
        }
    }
    return families;
}

std::vector<Feature> features_of(const FontProperties& font) {
    std::vector<Feature> features;
    const auto add = [&](std::string_view settings) {
        for (const auto& [tag, value] : parse_settings(settings)) {
            features.push_back({tag, static_cast<std::uint32_t>(std::clamp(value, 0.0, 65535.0))});
        }
    };
    add(font.kerning ? "" : "'kern'0");
    for (const std::string_view variant : {font.variant_caps, font.variant_ligatures, font.variant_numeric}) {
        for (const std::string_view word : split_words(variant)) {
            for (const auto& [keyword, settings] : variant_features) {
                add(is_keyword(word, keyword) ? settings : "");
            }
        }
    }
    add(font.feature_settings);
    return features;
}

std::vector<Variation> variations_of(const FontProperties& font) {
    std::vector<Variation> variations = parse_settings(font.variation_settings);
    if (font.optical_sizing) {
        variations.insert(variations.begin(), {"opsz", font.font_size});
    }
    return variations;
}

} // namespace curvet::svg
