#pragma once

#include "curvet/formats/read_options.hpp"

#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace curvet::svg {

class Document;

struct Element {
    /// Without a prefix if it is in SVG's namespace or in none. Any other name has a colon in it.
    std::string name;
    std::size_t line = 0;
    std::size_t index = 0; ///< In the order of the file.
    Document* document = nullptr;
    const Element* parent = nullptr;
    std::size_t position = 0; ///< Among its parent's children.
    std::vector<const Element*> children{};
    /// XLink's are named "xlink:NAME", whatever prefix the file gave them.
    std::vector<std::pair<std::string, std::string>> attributes{};
    std::string text{}; ///< The characters before its first child.
    std::string tail{}; ///< The characters between its end and the next tag.

    [[nodiscard]] std::optional<std::string_view> attribute(std::string_view key) const;

    /// The attribute without blanks around it; empty if it is missing.
    [[nodiscard]] std::string_view value(std::string_view key) const;

    /// `href`, or else `xlink:href`.
    [[nodiscard]] std::string_view href() const { return value(attribute("href") ? "href" : "xlink:href"); }
};

struct Xml {
    std::deque<Element> elements;            ///< The first is the root.
    std::vector<std::string> style_sheets{}; ///< The addresses that <?xml-stylesheet?> gives for CSS.
};

/// Entities declared in the file are expanded, and nothing outside it is read. Throws InputError.
[[nodiscard]] Xml parse_xml(std::string_view text, const Origin& origin);

} // namespace curvet::svg
