#include "curvet/formats/svg/style.hpp"

#include "curvet/formats/css_color.hpp"
#include "curvet/formats/svg/attributes.hpp"
#include "curvet/formats/text.hpp"
#include "curvet/scene/scene.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

namespace curvet::svg {
namespace {

using Declarations = std::map<std::string, std::string, std::less<>>;

std::string without_comments(std::string_view css) {
    std::string text;
    for (std::size_t start = css.find("/*"); start != std::string_view::npos; start = css.find("/*")) {
        text += css.substr(0, start);
        css.remove_prefix(std::min(css.find("*/", start + 2), css.size() - 2) + 2);
    }
    return text += css;
}

Declarations declarations_of(const Element& element) {
    Declarations declarations;
    for (const auto& [name, value] : element.attributes) {
        if (name != "d" && name != "points" && name != "transform") {
            declarations[name] = lower_case(trim(value));
        }
    }
    const std::string css = without_comments(declarations["style"]);
    for (std::string_view rest = css; !rest.empty();) {
        std::string_view value = take_until(rest, ';');
        const std::string_view name = trim(take_until(value, ':'));
        declarations[std::string{name}] = trim(take_until(value, '!'));
    }
    std::erase_if(declarations, [](const auto& entry) {
        return entry.second.empty() || entry.second == "inherit" || entry.second == "unset";
    });
    return declarations;
}

float parse_opacity(std::string_view text) {
    return static_cast<float>(std::clamp(parse_length(text, {.whole = 1}), 0.0, 1.0));
}

void set_paint(Paint& paint, std::string_view text) {
    if (text == "none") {
        paint.kind = Paint::Kind::none;
    } else if (text == "currentcolor") {
        paint.kind = Paint::Kind::current_color;
    } else if (text.starts_with("url(") || text.starts_with("context-")) {
        paint.kind = Paint::Kind::server;
    } else {
        paint.kind = Paint::Kind::color;
        paint.color = parse_color(text);
    }
}

template <class Enum> Enum parse_keyword(std::string_view text, const std::array<std::string_view, 3>& names) {
    const auto* found = std::ranges::find(names, text);
    if (found == names.end()) {
        throw InputError(fmt::format("{} is not one of {}", quote(text), fmt::join(names, ", ")));
    }
    return static_cast<Enum>(found - names.begin());
}

/// Calls a reader with the value of a property, if the element sets it.
struct PropertyReader {
    Declarations declarations;

    template <class Read> void operator()(std::string_view name, const Read& read) const {
        if (const auto found = declarations.find(name); found != declarations.end()) {
            in_attribute(name, [&] { read(std::string_view{found->second}); });
        }
    }
};

void read_stroke(const PropertyReader& on, LengthBasis basis, Stroke& stroke) {
    on("stroke-width", [&](auto text) { stroke.width = parse_length(text, basis); });
    on("stroke-linecap", [&](auto text) { stroke.cap = parse_keyword<Cap>(text, cap_names); });
    on("stroke-linejoin", [&](auto text) { stroke.join = parse_keyword<Join>(text, join_names); });
    on("stroke-miterlimit", [&](auto text) { stroke.miter_limit = std::max(parse_length(text, {}), 1.0); });
    on("stroke-dashoffset", [&](auto text) { stroke.dash_offset = parse_length(text, basis); });
    on("stroke-dasharray", [&](auto text) { stroke.dash = parse_lengths(text == "none" ? "" : text, basis); });
    check(stroke);
}

} // namespace

Color Style::resolve(const Paint& paint) const {
    Color color = paint.kind == Paint::Kind::current_color ? current_color : paint.color;
    color.a *= paint.kind == Paint::Kind::none ? 0 : paint.opacity;
    return color;
}

Properties properties_of(const Element& element, const Style& inherited, Vec2 viewport) {
    const PropertyReader on{declarations_of(element)};
    Properties properties{.style = inherited};
    Style& style = properties.style;
    on("display", [&](auto text) { properties.displayed = text != "none"; });
    on("visibility", [&](auto text) { style.visible = text == "visible"; });
    on("opacity", [&](auto text) { properties.opacity = parse_opacity(text); });
    on("color",
       [&](auto text) { style.current_color = text == "currentcolor" ? style.current_color : parse_color(text); });
    on("fill", [&](auto text) { set_paint(style.fill, text); });
    on("fill-opacity", [&](auto text) { style.fill.opacity = parse_opacity(text); });
    on("stroke", [&](auto text) { set_paint(style.stroke_paint, text); });
    on("stroke-opacity", [&](auto text) { style.stroke_paint.opacity = parse_opacity(text); });
    on("font-size", [&](auto text) {
        style.font_size =
            Scanner{text}.at_number() ? parse_length(text, {style.font_size, style.font_size}) : style.font_size;
    });
    read_stroke(on, {normalised_diagonal(viewport), style.font_size}, style.stroke);

    on("marker", [&](auto text) { style.markers.fill(text != "none"); });
    on("marker-start", [&](auto text) { style.markers[0] = text != "none"; });
    on("marker-mid", [&](auto text) { style.markers[1] = text != "none"; });
    on("marker-end", [&](auto text) { style.markers[2] = text != "none"; });
    for (const std::string_view name :
         {"clip-path", "mask", "filter", "mix-blend-mode", "vector-effect", "transform", "transform-origin"}) {
        on(name, [&](auto text) {
            if (text != "none" && text != "normal") {
                properties.unsupported.emplace_back(name == "transform" ? "a CSS transform" : name);
            }
        });
    }
    properties.transform =
        in_attribute("transform", [&] { return parse_transform(element.attribute("transform").value_or("")); });
    return properties;
}

} // namespace curvet::svg
