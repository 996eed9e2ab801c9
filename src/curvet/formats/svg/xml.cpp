#include "curvet/formats/svg/xml.hpp"

#include "curvet/formats/text.hpp"
#include "curvet/formats/xml_stream.hpp"

#include <expat.h>
#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <cstdint>
#include <exception>
#include <map>
#include <memory>

namespace curvet::svg {
namespace {

constexpr std::size_t max_depth = 256;
constexpr std::string_view svg_namespace = "http://www.w3.org/2000/svg";
constexpr std::string_view xlink_namespace = "http://www.w3.org/1999/xlink";

using Take = std::function<bool(const Element&)>;

/// Resolves namespaces itself, because SVG that was cut out of HTML uses prefixes that it never declares.
class TreeBuilder {
public:
    TreeBuilder(XML_Parser parser, Take take) : parser_(parser), take_(std::move(take)) {}

    void start(std::string_view name, const XML_Char** attributes) {
        Element& element = xml_.elements.emplace_back();
        element.line = XML_GetCurrentLineNumber(parser_);
        element.index = xml_.elements.size() - 1;
        if (!open_.empty()) {
            element.parent = open_.back();
            element.position = open_.back()->children.size();
            open_.back()->children.push_back(&element);
        }
        element.attributes.reserve(static_cast<std::size_t>(XML_GetSpecifiedAttributeCount(parser_)) / 2);
        for (; *attributes != nullptr; attributes += 2) {
            const auto& [key, value] = element.attributes.emplace_back(attributes[0], attributes[1]);
            if (key.starts_with("xmlns")) {
                namespaces_[declared_prefix(key)].push_back(value);
            }
        }
        for (auto& [key, value] : element.attributes) {
            if (const std::size_t colon = key.find(':');
                colon != std::string::npos && namespace_of(key) == xlink_namespace) {
                key.replace(0, colon, "xlink");
            }
        }
        const std::string_view space = namespace_of(name);
        const bool is_svg = space == svg_namespace || (space.empty() && name.find(':') == std::string_view::npos);
        element.name = is_svg ? std::string{name.substr(name.find(':') + 1)} : fmt::format("{}:{}", space, name);
        open_.push_back(&element);
        characters_ = &element.text;
        if (too_deep()) {
            XML_StopParser(parser_, XML_FALSE);
        }
    }

    void end() {
        if (too_deep() || failure_) {
            return;
        }
        for (const auto& [key, value] : open_.back()->attributes) {
            if (key.starts_with("xmlns")) {
                namespaces_[declared_prefix(key)].pop_back();
            }
        }
        Element& ended = *open_.back();
        characters_ = &ended.tail;
        open_.pop_back();
        if (is_taken(ended) && !open_.empty()) {
            open_.back()->children.pop_back();
            characters_ = &open_.back()->tail;
            characters_->clear();
            xml_.elements.resize(std::size_t{ended.index});
        }
    }

    void add_characters(std::string_view text) { *characters_ += text; }

    void add_instruction(std::string_view target, std::string_view data) {
        const auto value = [&](std::string_view key) {
            std::string_view rest = data.substr(std::min(data.find(key), data.size()));
            rest.remove_prefix(std::min(rest.find_first_of("\"'"), rest.size()));
            return rest.empty() ? rest : rest.substr(1, rest.find(rest.front(), 1) - 1);
        };
        if (target == "xml-stylesheet" && (value("type").empty() || value("type") == "text/css") &&
            value("alternate") != "yes") {
            xml_.style_sheets.emplace_back(value("href"));
        }
    }

    void skip_external_entity() { external_entity_line_ = XML_GetCurrentLineNumber(parser_); }

    [[nodiscard]] std::optional<std::size_t> external_entity_line() const { return external_entity_line_; }
    [[nodiscard]] bool too_deep() const { return open_.size() > max_depth; }
    [[nodiscard]] Xml finish() && { return std::move(xml_); }

    void rethrow() const {
        if (failure_) {
            std::rethrow_exception(failure_);
        }
    }

private:
    /// An exception cannot pass through Expat.
    bool is_taken(const Element& element) {
        try {
            return take_ && take_(element);
        } catch (...) {
            failure_ = std::current_exception();
            XML_StopParser(parser_, XML_FALSE);
            return false;
        }
    }

    /// "xmlns:svg" declares "svg:", and "xmlns" declares "".
    static std::string declared_prefix(const std::string& key) { return key == "xmlns" ? "" : key.substr(6) + ":"; }

    [[nodiscard]] std::string_view namespace_of(std::string_view name) const {
        const auto found = namespaces_.find(name.substr(0, name.find(':') + 1));
        return found == namespaces_.end() || found->second.empty() ? std::string_view{} : found->second.back();
    }

    XML_Parser parser_;
    Take take_;
    std::exception_ptr failure_;
    Xml xml_;
    std::vector<Element*> open_;
    std::string* characters_ = nullptr;
    std::optional<std::size_t> external_entity_line_;
    std::map<std::string, std::vector<std::string>, std::less<>> namespaces_;
};

TreeBuilder& builder_in(void* data) { return *static_cast<TreeBuilder*>(data); }

/// Expat knows UTF-8, UTF-16 and Latin-1. This adds the other encodings that have one byte for each character.
int describe_encoding(void* /*data*/, const XML_Char* name, XML_Encoding* encoding) {
    iconv_t converter = iconv_open("WCHAR_T", name);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        return XML_STATUS_ERROR;
    }
    for (int byte = 0; byte < 256; ++byte) {
        auto from = static_cast<char>(byte);
        wchar_t to = 0;
        std::array places{&from, reinterpret_cast<char*>(&to)};
        std::array sizes{sizeof from, sizeof to};
        iconv(converter, &places.front(), &sizes.front(), &places.back(), &sizes.back());
        encoding->map[byte] = sizes.back() == 0 ? to : -1;
    }
    iconv_close(converter);
    return XML_STATUS_OK;
}

Xml build_tree(std::string_view text, const Origin& origin, const Take& take) {
    const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser{XML_ParserCreate(nullptr),
                                                                              XML_ParserFree};
    TreeBuilder builder{parser.get(), take};
    XML_SetUserData(parser.get(), &builder);
    XML_SetElementHandler(
        parser.get(),
        [](void* data, const XML_Char* name, const XML_Char** attributes) { builder_in(data).start(name, attributes); },
        [](void* data, const XML_Char* /*name*/) { builder_in(data).end(); });
    XML_SetCharacterDataHandler(parser.get(), [](void* data, const XML_Char* characters, int length) {
        builder_in(data).add_characters({characters, static_cast<std::size_t>(length)});
    });
    XML_SetProcessingInstructionHandler(parser.get(), [](void* data, const XML_Char* target, const XML_Char* rest) {
        builder_in(data).add_instruction(target, rest);
    });
    XML_SetExternalEntityRefHandler(parser.get(), [](XML_Parser from, auto... /*names*/) -> int {
        builder_in(XML_GetUserData(from)).skip_external_entity();
        return XML_STATUS_OK;
    });
    XML_SetUnknownEncodingHandler(parser.get(), describe_encoding, nullptr);
    for (bool last = false; !last;) {
        const std::string_view chunk = text.substr(0, 1 << 28); // Expat counts bytes in an int.
        text.remove_prefix(chunk.size());
        last = text.empty();
        if (XML_Parse(parser.get(), chunk.data(), static_cast<int>(chunk.size()), last ? 1 : 0) != XML_STATUS_OK) {
            builder.rethrow();
            origin.fail(XML_GetCurrentLineNumber(parser.get()),
                        builder.too_deep()
                            ? fmt::format("elements are nested more than {} deep", max_depth)
                            : fmt::format("not valid XML: {}", XML_ErrorString(XML_GetErrorCode(parser.get()))));
        }
    }
    if (const std::optional<std::size_t> line = builder.external_entity_line()) {
        origin.unsupported(*line, "an external entity");
    }
    return std::move(builder).finish();
}

} // namespace

std::optional<std::string_view> Element::attribute(std::string_view key) const {
    const auto found = std::ranges::find(attributes, key, &std::pair<std::string, std::string>::first);
    return found == attributes.end() ? std::nullopt : std::optional<std::string_view>{found->second};
}

std::string_view Element::value(std::string_view key) const { return trim(attribute(key).value_or("")); }

Xml parse_xml(std::string_view text, const Origin& origin) { return build_tree(text, origin, {}); }

} // namespace curvet::svg

void curvet::stream_xml(std::string_view text, const Origin& origin,
                        const std::function<bool(const XmlElement&)>& take) {
    svg::build_tree(text, origin, take);
}
