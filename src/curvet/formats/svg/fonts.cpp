#include "curvet/formats/svg/fonts.hpp"

#include "curvet/formats/svg/css_syntax.hpp"
#include "curvet/formats/svg/document.hpp"
#include "curvet/formats/text.hpp"

#include <fmt/format.h>

#include <ranges>

namespace curvet::svg {
namespace {

/// A range, which a variable font has, counts as its lower end.
FontTraits traits_of(const FontFace& face) {
    const auto first = [&](const std::string& name) {
        const std::string_view value = face.descriptor(name);
        return value.substr(0, value.find(' '));
    };
    return {parse_font_weight(first("font-weight")).value_or(400),
            parse_font_style(first("font-style")).value_or(FontStyle::normal),
            parse_font_stretch(first("font-stretch")).value_or(100)};
}

/// The first source of a kind that can be drawn.
std::optional<Font> load(const FontFace& face, FontLibrary& library) {
    for (std::string_view sources = face.descriptor("src"); !sources.empty();) {
        std::string_view source = trim(take_outside(sources, ","));
        const std::optional<std::string_view> url = take_url(source);
        const Call hint = take_call(source).value_or(Call{});
        if (!url) {
            if (std::optional<Font> installed = library.find(unquoted(hint.arguments), traits_of(face))) {
                return installed;
            }
        } else if (!is_any_keyword(unquoted(hint.arguments), {"svg", "embedded-opentype"}) && !url->starts_with('#')) {
            return face.owner->document->resources().font(*url, face.folder, *face.owner);
        }
    }
    return {};
}

} // namespace

TextStyle Fonts::style_for(const FontProperties& font, const Element& element, Vec2 viewport) {
    spend(element, (font.font_family.size() + font.feature_settings.size() + font.variation_settings.size()) / 8);
    TextStyle style{
        .font = {.traits = {font.font_weight, font.font_style, font.font_stretch}, .variations = variations_of(font)},
        .size = font.font_size,
        .features = features_of(font),
        .language = std::string{font.language},
        .letter_spacing = font.letter_spacing.of(normalised_diagonal(viewport)),
        .word_spacing = font.word_spacing.of(normalised_diagonal(viewport))};
    for (const std::string& family : parse_families(font.font_family)) {
        const std::vector<std::string>& names = names_for(lower_case(family), *element.document);
        style.font.families.insert(style.font.families.end(), names.begin(), names.end());
    }
    if (font.font_size_adjust > 0) {
        const double x_height = metrics_of(style, element).x_height;
        style.size *= x_height > 0 ? font.font_size_adjust / x_height : 1;
    }
    return style;
}

FontMetrics Fonts::metrics_of(const TextStyle& style, const Element& element) {
    return blame(element, [&] { return library_.primary(style.font).metrics(); });
}

const std::vector<std::string>& Fonts::names_for(const std::string& family, const Document& document) {
    const auto [entry, is_new] = names_.try_emplace({&document, family});
    std::vector<std::string>& names = entry->second;
    if (!is_new) {
        return names;
    }
    // Faces with the same traits hold different characters, so each needs a family to be fallen back on.
    std::map<FontTraits, std::size_t> counts;
    spend(document.root(), document.font_faces().size());
    for (const FontFace& face : document.font_faces() | std::views::reverse) {
        if (!is_keyword(unquoted(face.descriptor("font-family")), family)) {
            continue;
        }
        if (const std::optional<Font> font = load(face, library_)) {
            const std::size_t rank = counts[traits_of(face)]++;
            if (rank == names.size()) {
                names.push_back(fmt::format("@font-face {}.{}", names_.size(), rank));
            }
            library_.add(names[rank], *font, traits_of(face));
        }
    }
    if (names.empty()) {
        names.push_back(family);
    }
    return names;
}

} // namespace curvet::svg
