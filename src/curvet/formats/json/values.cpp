#include "curvet/formats/json/values.hpp"

#include "curvet/formats/css_color.hpp"

namespace curvet::json {

Color read_color(const Node& node) {
    return node.blamed_for([&] { return parse_color(node.string()); });
}

Affine read_matrix(const Node& node) {
    return Affine::matrix(read_numbers<double, 6>(node, "six numbers [a, b, c, d, e, f]"));
}

Vec2 read_pair(const Node& node) {
    const auto [x, y] = read_numbers<double, 2>(node, "[x, y]");
    return {x, y};
}

double read_length(const Node& node) { return node.number(0, max_magnitude); }

float read_opacity(const Node& node) { return static_cast<float>(node.number(0, 1)); }

} // namespace curvet::json
