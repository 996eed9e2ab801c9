#include "curvet/formats/json/shape.hpp"

#include "curvet/curves/catmull_rom.hpp"
#include "curvet/curves/hermite.hpp"
#include "curvet/formats/css_color.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace curvet::json {
namespace {

using namespace std::string_view_literals;

enum class PathType : std::uint8_t { catmull_rom, hermite, bezier, polyline };
constexpr std::array type_names{"catmull-rom"sv, "hermite"sv, "bezier"sv, "polyline"sv};
constexpr std::array end_names{"mirror"sv, "repeat"sv, "zero"sv, "omit"sv};

double read_signed(const Node& node) { return node.number(-max_magnitude, max_magnitude); }
double read_length(const Node& node) { return node.number(0, max_magnitude); }

Vec3 read_point(const Node& node) {
    node.expect(node.value().is_array() && (node.value().size() == 2 || node.value().size() == 3),
                "[x, y] or [x, y, z]");
    const std::vector<double> numbers = node.list(read_signed);
    return {numbers[0], numbers[1], numbers.size() == 3 ? numbers[2] : 0};
}

CatmullRomOptions read_catmull_rom_options(const Node& node, bool closed) {
    CatmullRomOptions options{.closed = closed};
    if (const auto alpha = node.find("alpha")) {
        options.alpha = alpha->number(0, 1);
    }
    if (const auto tension = node.find("tension")) {
        options.tension = read_signed(*tension);
    }
    if (const auto ends = node.find("ends")) {
        options.ends = static_cast<EndRule>(ends->choice(end_names));
    }
    return options;
}

Path3 read_path(const Node& node) {
    const auto type = static_cast<PathType>(node.at("type").choice(type_names));
    for (const auto& [key, owner] : {std::pair{"alpha", PathType::catmull_rom},
                                     {"tension", PathType::catmull_rom},
                                     {"ends", PathType::catmull_rom},
                                     {"tangents", PathType::hermite}}) {
        if (const auto member = node.find(key); member && type != owner) {
            member->fail(fmt::format("only a {} path has this key", type_names.at(static_cast<std::size_t>(owner))));
        }
    }
    const Node points_node = node.at("points");
    const std::vector<Vec3> points = points_node.list(read_point);
    const auto closed_node = node.find("closed");
    const bool closed = closed_node && closed_node->boolean();
    if (type == PathType::hermite) {
        const Node tangents = node.at("tangents");
        return tangents.blamed_for([&] { return hermite(points, tangents.list(read_point), closed); });
    }
    return points_node.blamed_for([&] {
        if (type == PathType::catmull_rom) {
            return catmull_rom(points, read_catmull_rom_options(node, closed));
        }
        return type == PathType::bezier ? Path3{points, closed} : polyline(points, closed);
    });
}

Path3 read_subpath(const Node& node) {
    node.allow_keys(std::array{"type"sv, "points"sv, "closed"sv, "alpha"sv, "tension"sv, "ends"sv, "tangents"sv});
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
    node.allow_keys(std::array{"type"sv, "points"sv, "closed"sv, "alpha"sv, "tension"sv, "ends"sv, "tangents"sv,
                               "subpaths"sv, "transform"sv, "stroke"sv, "fill"sv});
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
