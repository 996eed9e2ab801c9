#include "curvet/formats/svg/xml.hpp"

#include "curvet/formats/text.hpp"

#include <expat.h>
#include <fmt/format.h>

#include <algorithm>
#include <memory>

namespace curvet::svg {
namespace {

constexpr std::size_t max_depth = 256;

struct Builder {
    XML_Parser parser;
    std::vector<Element> open{Element{}}; ///< The first holds the root.
    bool too_deep = false;
};

void start_element(void* data, const XML_Char* qualified, const XML_Char** attributes) {
    constexpr std::string_view svg_namespace = "http://www.w3.org/2000/svg ";
    auto& builder = *static_cast<Builder*>(data);
    std::string_view name = qualified;
    name.remove_prefix(name.starts_with(svg_namespace) ? svg_namespace.size() : 0);
    Element& element = builder.open.emplace_back(Element{std::string{name}, XML_GetCurrentLineNumber(builder.parser)});
    for (; *attributes != nullptr; attributes += 2) {
        element.attributes.emplace_back(attributes[0], attributes[1]);
    }
    if (builder.open.size() > max_depth + 1) {
        builder.too_deep = true;
        XML_StopParser(builder.parser, XML_FALSE);
    }
}

void end_element(void* data, const XML_Char* /*name*/) {
    std::vector<Element>& open = static_cast<Builder*>(data)->open;
    open[open.size() - 2].children.push_back(std::move(open.back()));
    open.pop_back();
}

void add_text(void* data, const XML_Char* text, int length) {
    static_cast<Builder*>(data)->open.back().has_text |= !trim({text, static_cast<std::size_t>(length)}).empty();
}

} // namespace

std::optional<std::string_view> Element::attribute(std::string_view key) const {
    const auto found = std::ranges::find(attributes, key, &std::pair<std::string, std::string>::first);
    return found == attributes.end() ? std::nullopt : std::optional<std::string_view>{found->second};
}

Element parse_xml(std::string_view text, const Origin& origin) {
    const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser{XML_ParserCreateNS(nullptr, ' '),
                                                                              XML_ParserFree};
    Builder builder{parser.get()};
    XML_SetUserData(parser.get(), &builder);
    XML_SetElementHandler(parser.get(), start_element, end_element);
    XML_SetCharacterDataHandler(parser.get(), add_text);
    for (bool last = false; !last;) {
        const std::string_view chunk = text.substr(0, 1 << 28); // Expat counts bytes in an int.
        text.remove_prefix(chunk.size());
        last = text.empty();
        if (XML_Parse(parser.get(), chunk.data(), static_cast<int>(chunk.size()), last ? 1 : 0) != XML_STATUS_OK) {
            origin.fail(XML_GetCurrentLineNumber(parser.get()),
                        builder.too_deep
                            ? fmt::format("elements are nested more than {} deep", max_depth)
                            : fmt::format("not valid XML: {}", XML_ErrorString(XML_GetErrorCode(parser.get()))));
        }
    }
    return std::move(builder.open.front().children.front());
}

} // namespace curvet::svg
