#include "curvet/formats/svg/markers.hpp"

#include "curvet/formats/svg/boxes.hpp"
#include "curvet/formats/svg/css_syntax.hpp"
#include "curvet/formats/svg/document.hpp"
#include "curvet/formats/svg/site.hpp"
#include "curvet/formats/text.hpp"

#include <glm/trigonometric.hpp>

#include <numbers>

namespace curvet::svg {
namespace {

double angle_of(const Element& marker, const Vertex& vertex, bool at_start) {
    const std::string_view orient = marker.value("orient");
    if (orient != "auto" && orient != "auto-start-reverse") {
        return glm::radians(parse_degrees(orient).value_or(0));
    }
    const Vec2 in = vertex.arriving != Vec2{0.0} ? vertex.arriving : vertex.leaving;
    const Vec2 out = vertex.leaving != Vec2{0.0} ? vertex.leaving : in;
    // A reversal could turn either way. One along the x axis points down, as in browsers, whatever the sign of a zero.
    const double half_turn = in.y > 0 || (in.y == 0 && in.x > 0) ? std::numbers::pi : -std::numbers::pi;
    const double turn = in == -out && in != Vec2{0.0} ? half_turn : signed_angle(in, out);
    const double bisector = std::atan2(in.y, in.x) + turn / 2;
    return at_start && orient != "auto" ? bisector + std::numbers::pi : bisector;
}

} // namespace

std::optional<MarkerPlacement> place_marker(const Element& marker, const Vertex& vertex, bool at_start,
                                            double stroke_width, Vec2 viewport) {
    const auto length = [&](std::string_view name, double otherwise) {
        return length_attribute(marker, name).value_or(Length{otherwise});
    };
    const Box2 frame{Vec2{0.0}, resolved(length("markerWidth", 3), length("markerHeight", 3), viewport)};
    const Box2 view_box = view_box_of(marker).value_or(frame);
    if (!has_area(frame) || !has_area(view_box)) {
        return {};
    }
    const auto reference = [&](std::string_view name, int axis, const std::array<std::string_view, 3>& keywords) {
        const std::optional<int> halves = parse_keyword<int>(marker.value(name), keywords);
        return halves ? view_box.min[axis] + view_box.size()[axis] * *halves / 2 : length(name, 0).of(viewport[axis]);
    };
    const Vec2 anchor{reference("refX", 0, {"left", "center", "right"}),
                      reference("refY", 1, {"top", "center", "bottom"})};
    const Affine view = fit_view_box(view_box, frame, marker);
    const Affine transform = Affine::translate(vertex.point) * Affine::rotate(angle_of(marker, vertex, at_start)) *
                             Affine::scale(marker.value("markerUnits") == "userSpaceOnUse" ? 1 : stroke_width) *
                             Affine{view.linear} * Affine::translate(-anchor);
    return has_inverse(transform) ? std::optional{MarkerPlacement{transform, view.inverse()(frame)}} : std::nullopt;
}

} // namespace curvet::svg
