#include "curvet/formats/svg/document.hpp"

#include "curvet/formats/data_url.hpp"
#include "curvet/formats/text.hpp"

#include <fmt/format.h>

namespace curvet::svg {

Document::Document(std::string_view text, Origin origin, Resources& resources, bool sealed)
    : origin_(std::move(origin)), resources_(&resources), sealed_(sealed), xml_(parse_xml(text, origin_)),
      declarations_(xml_.elements.size()) {
    if (root().name != "svg") {
        origin_.fail(root().line, fmt::format("this is not an SVG: its root element is {}", quote(root().name)));
    }
    for (Element& element : xml_.elements) {
        element.document = this;
        if (const std::string_view id = element.value("id"); !id.empty()) {
            ids_.emplace(id, &element);
        }
    }
    for (const std::string& url : xml_.style_sheets) {
        if (!url.starts_with('#')) { // That names a <style>, which counts anyway.
            cascade_.import_sheet(url, origin_.folder, root());
        }
    }
    for (const Element& element : xml_.elements) {
        if (element.name == "style") {
            cascade_.add_sheet(element);
        }
    }
}

const Element* Document::find(std::string_view id) const {
    const auto found = ids_.find(id);
    return found == ids_.end() ? nullptr : found->second;
}

Style Document::style_under(const Element& element, const Style& parent) {
    std::optional<std::vector<Declaration>>& declarations = declarations_[element.index];
    if (!declarations) {
        declarations = cascade_.declarations_of(element);
    }
    return compute_style(element, *declarations, parent);
}

const Style& Document::style_in_place(const Element& element) {
    if (const auto found = styles_.find(&element); found != styles_.end()) {
        return found->second;
    }
    const bool is_root = element.parent == nullptr;
    Style style = is_root ? style_under(element, {}) : style_under(element, style_in_place(*element.parent));
    root_font_size_ = is_root ? style.font_size : root_font_size_;
    return styles_.emplace(&element, std::move(style)).first->second;
}

std::optional<Length> length_attribute(const Element& element, std::string_view name) {
    const std::string_view text = element.value(name);
    if (const std::optional<double> number = parse_number(text); number || text.empty()) {
        return number ? std::optional{Length{*number}} : std::nullopt;
    }
    return parse_length(text, element.document->units(style_of(element).font_size));
}

const Element* find_element(std::string_view url, const Element& from) {
    const std::string_view file = take_until(url, '#');
    if (url.empty()) {
        return nullptr;
    }
    const Document* document = file.empty() ? from.document : from.document->resources().document(file, from);
    if (document == nullptr) {
        return nullptr;
    }
    const Element* element = document->find(url);
    return element != nullptr ? element : document->find(percent_decoded(url));
}

void fail(const Element& element, std::string_view message) {
    element.document->origin().fail(element.line, fmt::format("<{}>: {}", element.name, message));
}

void refuse(const Element& element, const std::string& feature) {
    if (element.document->is_news(feature)) {
        element.document->origin().unsupported(element.line, feature);
    }
}

} // namespace curvet::svg
