#include "curvet/formats/json/shape.hpp"

#include "curvet/formats/json/values.hpp"

#include <algorithm>
#include <array>

namespace curvet::json {
namespace {

using namespace std::string_view_literals;

Path3 read_subpath(const Node& node) {
    static const std::vector keys = path_keys();
    node.allow_keys(keys);
    return read_path(node);
}

template <class Read> auto read_profile(const Node& node, const Read& read) {
    using T = decltype(read(node));
    return node.value().is_array() ? node.blamed_for([&] { return Profile<T>{std::span<const T>{node.list(read)}}; })
                                   : Profile<T>(read(node));
}

void read_stroke(const Node& node, ShapeEntry& entry) {
    node.allow_keys(std::array{"color"sv, "opacity"sv, "width"sv, "cap"sv, "join"sv, "miter_limit"sv, "dash"sv,
                               "dash_offset"sv, "paint"sv});
    const float opacity = read_or(node, "opacity", read_opacity, 1);
    const auto read_faded = [&](const Node& color_node) {
        Color color = read_color(color_node);
        color.a *= opacity;
        return color;
    };
    const auto color = node.find("color");
    entry.shape.color = color ? read_profile(*color, read_faded) : Color{0, 0, 0, opacity};

    Stroke& stroke = entry.shape.stroke;
    if (const auto width = node.find("width")) {
        entry.needs_default_width = false;
        stroke.hairline = width->value().is_string() && width->choice(std::array{"hairline"sv}) == 0;
        stroke.width = stroke.hairline ? 1.0 : read_profile(*width, read_length);
    }
    if (const auto cap = node.find("cap")) {
        stroke.cap = static_cast<Cap>(cap->choice(cap_names));
    }
    if (const auto join = node.find("join")) {
        stroke.join = static_cast<Join>(join->choice(join_names));
    }
    if (const auto limit = node.find("miter_limit")) {
        stroke.miter_limit = limit->number(1, max_magnitude);
    }
    if (const auto dash = node.find("dash")) {
        stroke.dash = dash->list(read_length);
    }
    if (const auto offset = node.find("dash_offset")) {
        stroke.dash_offset = read_signed(*offset);
    }
}

Shared<Paint> paint_of(const Node& node, Definitions& definitions) {
    return read_or(node, "paint", [&](const Node& paint) { return definitions.paint(paint); });
}

Fill read_fill(const Node& node, Definitions& definitions) {
    node.allow_keys(std::array{"color"sv, "opacity"sv, "rule"sv, "crisp"sv, "paint"sv});
    Fill fill{read_or(node, "color", read_color, black), read_choice<FillRule>(node, "rule", fill_rule_names),
              read_or(node, "crisp", read_boolean), paint_of(node, definitions)};
    fill.color.a *= read_or(node, "opacity", read_opacity, 1);
    return fill;
}

} // namespace

ShapeEntry read_shape(const Node& node, std::vector<Path3> subpaths, Definitions& definitions) {
    const auto fill = node.find("fill");
    const auto stroke = node.find("stroke");
    const bool stroked = stroke || !fill;
    ShapeEntry entry{{.subpaths = std::move(subpaths), .stroke = {.width = stroked ? 1.0 : 0.0}}, stroked};
    if (stroke) {
        read_stroke(*stroke, entry);
    }
    // This comes before the paints, or a pattern would be checked again at each use.
    node.blamed_for([&] { check(entry.shape); });
    if (stroke) {
        entry.shape.stroke_paint = paint_of(*stroke, definitions);
    }
    if (fill) {
        entry.shape.fill = read_fill(*fill, definitions);
    }
    return entry;
}

std::vector<Path3> read_subpaths(const Node& node) {
    static const std::vector curve_keys = path_keys();
    const auto more = node.find("subpaths");
    std::vector<Path3> subpaths;
    if (!more || std::ranges::any_of(curve_keys, [&](std::string_view key) { return node.find(key).has_value(); })) {
        subpaths.push_back(read_path(node));
    }
    if (more) {
        std::ranges::move(more->list(read_subpath), std::back_inserter(subpaths));
    }
    return subpaths;
}

} // namespace curvet::json
