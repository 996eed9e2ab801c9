#include "curvet/formats/svg/boxes.hpp"

#include "curvet/formats/svg/values.hpp"

#include <algorithm>

namespace curvet::svg {

std::optional<Box2> view_box_of(const Element& element) {
    const std::vector<double> n = parse_numbers(element.value("viewBox"));
    if (n.size() != 4 || n[2] < 0 || n[3] < 0) {
        return {};
    }
    return Box2{{n[0], n[1]}, {n[0] + n[2], n[1] + n[3]}};
}

Affine fit_view_box(const Box2& view_box, const Box2& viewport, const Element& element) {
    const std::string_view rule = element.value("preserveAspectRatio");
    const auto says = [&](std::string_view word) { return rule.find(word) != std::string_view::npos; };
    const auto alignment = [&](std::string_view low, std::string_view high) {
        return (says(high) ? 1.0 : 0.5) - (says(low) ? 0.5 : 0.0);
    };
    Vec2 scale = viewport.size() / view_box.size();
    if (!says("none")) {
        scale = Vec2{says("slice") ? std::max(scale.x, scale.y) : std::min(scale.x, scale.y)};
    }
    const Vec2 slack =
        (viewport.size() - view_box.size() * scale) * Vec2{alignment("xMin", "xMax"), alignment("YMin", "YMax")};
    return Affine::translate(viewport.min + slack) * Affine::scale(scale) * Affine::translate(-view_box.min);
}

} // namespace curvet::svg
