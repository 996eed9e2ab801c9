#include "curvet/formats/svg/conditions.hpp"

#include "curvet/formats/svg/css_syntax.hpp"

namespace curvet::svg {
namespace {

/// Files ask for Extensibility before a foreignObject, and offer plain SVG after it.
bool has_feature(std::string_view feature) {
    constexpr std::string_view prefix = "http://www.w3.org/TR/SVG11/feature#";
    return feature.starts_with(prefix) &&
           !is_any_keyword(feature.substr(prefix.size()),
                           {"extensibility", "font", "basicfont", "animation", "script", "cursor", "svgdom",
                            "svg-animation", "svg-dynamic", "colorprofile"});
}

bool is_english(std::string_view tag) { return is_keyword(tag.substr(0, tag.find('-')), "en"); }

} // namespace

bool meets_conditions(const Element& element) {
    const std::optional<std::string_view> languages = element.attribute("systemLanguage");
    return !element.attribute("requiredExtensions") &&
           std::ranges::all_of(split_words(element.value("requiredFeatures")), has_feature) &&
           (!languages || std::ranges::any_of(split_words(*languages), is_english));
}

} // namespace curvet::svg
