#include "curvet/formats/json/shape.hpp"

#include "curvet/formats/css_color.hpp"
#include "curvet/formats/json/path.hpp"

#include <algorithm>
#include <array>

namespace curvet::json {
namespace {

using namespace std::string_view_literals;

double read_length(const Node& node) { return node.number(0, max_magnitude); }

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
    node.allow_keys(
        std::array{"color"sv, "opacity"sv, "width"sv, "cap"sv, "join"sv, "miter_limit"sv, "dash"sv, "dash_offset"sv});
    const auto opacity_node = node.find("opacity");
    const auto opacity = static_cast<float>(opacity_node ? opacity_node->number(0, 1) : 1);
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

} // namespace

ShapeEntry read_shape(const Node& node) {
    static const std::vector keys = path_keys({"subpaths", "transform", "stroke", "fill"});
    node.allow_keys(keys);
    const bool has_fill = node.find("fill").has_value();
    ShapeEntry entry{.shape = {.stroke = {.width = 0.0}}, .needs_default_width = !has_fill, .has_fill = has_fill};
    entry.shape.subpaths.push_back(read_path(node));
    if (const auto subpaths = node.find("subpaths")) {
        std::ranges::move(subpaths->list(read_subpath), std::back_inserter(entry.shape.subpaths));
    }
    if (const auto transform = node.find("transform")) {
        entry.shape.transform = read_matrix(*transform);
    }
    if (const auto stroke = node.find("stroke")) {
        entry.needs_default_width = true;
        read_stroke(*stroke, entry);
    }
    node.blamed_for([&] { check(entry.shape); });
    return entry;
}

Color read_color(const Node& node) {
    return node.blamed_for([&] { return parse_color(node.string()); });
}

Affine read_matrix(const Node& node) {
    std::array<double, 6> matrix{};
    node.expect(node.value().is_array() && node.value().size() == matrix.size(), "six numbers [a, b, c, d, e, f]");
    std::ranges::copy(node.list(read_signed), matrix.begin());
    return Affine::matrix(matrix);
}

} // namespace curvet::json
