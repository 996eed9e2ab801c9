#include "curvet/formats/json/paint.hpp"

#include "curvet/formats/json/values.hpp"

namespace curvet::json {
namespace {

using namespace std::string_view_literals;

Ramp read_ramp(const Node& paint) {
    const Node stops = paint.at("stops");
    stops.expect(stops.value().is_array() && !stops.value().empty(), "a list of at least one stop");
    const bool even = stops.value().front().is_string();
    const double last = std::max(static_cast<double>(stops.value().size()) - 1, 1.0);
    double index = 0;
    double previous = 0;
    const auto read_stop = [&](const Node& stop) -> Stop {
        if (even) {
            return {index++ / last, read_color(stop)};
        }
        stop.expect(stop.value().is_array() && stop.value().size() == 2, "[offset, colour]");
        previous = Node{stop.value()[0], &stop, std::size_t{0}}.number(previous, 1);
        return {previous, read_color({stop.value()[1], &stop, std::size_t{1}})};
    };
    return {stops.list(read_stop), read_choice<Spread>(paint, "spread", spread_names)};
}

LinearGradient read_linear(const Node& node) {
    node.allow_keys(std::array{"type"sv, "transform"sv, "from"sv, "to"sv, "stops"sv, "spread"sv});
    return {read_pair(node.at("from")), read_pair(node.at("to")), read_ramp(node)};
}

RadialGradient read_radial(const Node& node) {
    node.allow_keys(std::array{"type"sv, "transform"sv, "center"sv, "radius"sv, "focus"sv, "focus_radius"sv, "stops"sv,
                               "spread"sv});
    const Circle outer{read_pair(node.at("center")), read_length(node.at("radius"))};
    return {{read_or(node, "focus", read_pair, outer.centre), read_or(node, "focus_radius", read_length)},
            outer,
            read_ramp(node)};
}

Pattern read_pattern(const Node& node, Definitions& definitions) {
    node.allow_keys(std::array{"type"sv, "transform"sv, "art"sv, "size"sv, "view"sv});
    const Node size = node.at("size");
    const Vec2 tile = read_pair(size);
    size.expect(std::min(tile.x, tile.y) >= 1 / max_magnitude, "a width and a height above 0");
    return {definitions.artwork(node.at("art")), tile, read_or(node, "view", read_matrix)};
}

Bitmap read_bitmap(const Node& node, Definitions& definitions) {
    node.allow_keys(std::array{"type"sv, "transform"sv, "image"sv, "smooth"sv});
    return {definitions.image(node.at("image")), read_or(node, "smooth", read_boolean, true)};
}

} // namespace

Paint read_paint(const Node& node, Definitions& definitions) {
    const std::string_view type = paint_types.at(node.at("type").choice(paint_types));
    const Affine transform = read_or(node, "transform", read_matrix);
    if (type == "linear") {
        return {read_linear(node), transform};
    }
    if (type == "radial") {
        return {read_radial(node), transform};
    }
    if (type == "pattern") {
        return {read_pattern(node, definitions), transform};
    }
    return {read_bitmap(node, definitions), transform};
}

} // namespace curvet::json
