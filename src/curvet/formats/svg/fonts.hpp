#pragma once

#include "curvet/formats/svg/font_properties.hpp"
#include "curvet/formats/svg/xml.hpp"
#include "curvet/text/paragraph.hpp"

#include <map>

namespace curvet::svg {

/// The installed fonts and those of @font-face rules. None is opened until some text asks for it.
class Fonts {
public:
    /// For text in the element. Percentages of spacing are of the viewport's diagonal, as in SVG 1.1.
    [[nodiscard]] TextStyle style_for(const FontProperties& font, const Element& element, Vec2 viewport);

    /// Those of its first font.
    [[nodiscard]] FontMetrics metrics_of(const TextStyle& style, const Element& element);

    [[nodiscard]] FontLibrary& library() { return library_; }

private:
    /// The names in the library for a family of the document: its own, unless @font-face rules define it.
    [[nodiscard]] const std::vector<std::string>& names_for(const std::string& family, const Document& document);

    FontLibrary library_;
    std::map<std::pair<const Document*, std::string>, std::vector<std::string>> names_;
};

} // namespace curvet::svg
