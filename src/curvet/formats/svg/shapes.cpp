#include "curvet/formats/svg/shapes.hpp"

#include "curvet/formats/svg/document.hpp"
#include "curvet/formats/svg/path_data.hpp"
#include "curvet/scene/scene.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace curvet::svg {
namespace {

bool is_drawn(Vec2 size) { return size.x > 0 && size.y > 0; }

void add_polyline(std::string_view points, bool closed, PathBuilder& builder) {
    Scanner scanner{points};
    std::size_t count = 0;
    for (Vec2 point = scanner.point(); !scanner.failed(); point = scanner.point()) {
        if (count++ == 0) {
            builder.move_to(point);
        } else {
            builder.line_to(point);
        }
    }
    if (closed && count > 1) {
        builder.close();
    }
}

void add_ellipse(Vec2 centre, Vec2 radii, PathBuilder& builder) {
    if (is_drawn(radii)) {
        builder.move_to(centre + Vec2{radii.x, 0});
        for (const Vec2 towards : {Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}, Vec2{1, 0}}) {
            builder.arc_to({radii}, centre + towards * radii);
        }
        builder.close();
    }
}

void add_rect(Vec2 low, Vec2 size, Vec2 radii, PathBuilder& builder) {
    if (!is_drawn(size)) {
        return;
    }
    const Vec2 high = low + size;
    if (is_drawn(radii)) {
        radii = glm::min(radii, size / 2.0);
        const Vec2 inner_low = low + radii;
        const Vec2 inner_high = glm::max(high - radii, inner_low);
        const std::array<std::array<Vec2, 2>, 4> sides{{{{{inner_high.x, low.y}, {high.x, inner_low.y}}},
                                                        {{{high.x, inner_high.y}, {inner_high.x, high.y}}},
                                                        {{{inner_low.x, high.y}, {low.x, inner_high.y}}},
                                                        {{{low.x, inner_low.y}, {inner_low.x, low.y}}}}};
        builder.move_to({inner_low.x, low.y});
        for (const auto& [side_end, corner_end] : sides) {
            builder.line_to(side_end);
            builder.arc_to({radii}, corner_end);
        }
    } else {
        builder.move_to(low);
        for (const Vec2 corner : {Vec2{high.x, low.y}, high, Vec2{low.x, high.y}}) {
            builder.line_to(corner);
        }
    }
    builder.close();
}

/// One radius stands in for the other.
Vec2 radii_of(const Style& style, Vec2 viewport) {
    const Vec2 given = resolved(style.rx.value_or(Length{}), style.ry.value_or(Length{}), viewport);
    return {style.rx ? given.x : given.y, style.ry ? given.y : given.x};
}

Outline outline_of(const Element& element, const Style& style, Vec2 viewport, OutlineOptions options) {
    PathBuilder builder{options};
    if (element.name == "path" || element.name == "textPath") {
        parse_path_data(style.path_data, builder);
    } else if (element.name == "line") {
        const auto coordinate = [&](std::string_view name) {
            return parse_length(element.value(name), element.document->units(style.font_size)).value_or(Length{});
        };
        builder.move_to(resolved(coordinate("x1"), coordinate("y1"), viewport));
        builder.line_to(resolved(coordinate("x2"), coordinate("y2"), viewport));
    } else if (element.name == "rect") {
        add_rect(resolved(style.x, style.y, viewport),
                 resolved(style.width.value_or(Length{}), style.height.value_or(Length{}), viewport),
                 radii_of(style, viewport), builder);
    } else if (element.name == "circle") {
        add_ellipse(resolved(style.cx, style.cy, viewport), Vec2{style.r.of(normalised_diagonal(viewport))}, builder);
    } else if (element.name == "ellipse") {
        add_ellipse(resolved(style.cx, style.cy, viewport), radii_of(style, viewport), builder);
    } else {
        add_polyline(element.value("points"), element.name == "polygon", builder);
    }
    return std::move(builder).finish();
}

bool is_straight(const Path3& path) {
    const std::vector<Vec3>& points = path.control_points();
    const auto away = std::ranges::find_if(points, [&](Vec3 point) { return point != points.front(); });
    return std::all_of(away, points.end(), [&](Vec3 point) {
        const Vec2 along{*away - points.front()};
        const Vec2 offset{point - points.front()};
        return std::abs(cross(along, offset)) <= 1e-12 * std::abs(glm::dot(along, offset));
    });
}

/// Only the few segments whose handles leave the box of the end points need their extremes found.
void include_path(Box2& box, const Path3& path) {
    const std::vector<Vec3>& points = path.control_points();
    for (std::size_t i = 0; i < points.size(); i += 3) {
        box.include(Vec2{points[i]});
    }
    for (std::size_t i = 0; i < path.segment_count(); ++i) {
        const Cubic2 segment = plan(path.segment(i));
        const auto& [start, first, second, end] = segment.points;
        if (!box.contains({glm::min(first, second), glm::max(first, second)})) {
            box.include(bounds(segment));
        }
    }
}

Geometry measured(Outline outline, const Element& element) {
    Geometry geometry{std::move(outline)};
    for (const Path3& path : geometry.outline.subpaths) {
        for (const Vec3 point : path.control_points()) {
            if (!(std::abs(point.x) <= max_magnitude && std::abs(point.y) <= max_magnitude)) {
                fail(element, fmt::format("a coordinate is beyond {}", max_magnitude));
            }
        }
        include_path(geometry.bounds, path);
        geometry.straight = geometry.straight && is_straight(path);
    }
    return geometry;
}

Geometry paid_for(Geometry geometry, const Element& element) {
    spend(element, geometry.outline.vertices.size());
    for (const Path3& path : geometry.outline.subpaths) {
        spend(element, path.control_points().size());
    }
    return geometry;
}

} // namespace

bool is_shape(std::string_view element_name) {
    constexpr std::array<std::string_view, 7> names{"path", "line", "polyline", "polygon", "rect", "circle", "ellipse"};
    return std::ranges::find(names, element_name) != names.end();
}

Geometry ShapeReader::read(const Element& element, const Style& style, Vec2 viewport, OutlineOptions options,
                           bool reused) {
    const std::string_view data = element.name.starts_with("poly") ? element.value("points") : style.path_data;
    const auto parse = [&] {
        spend(element, data.size() / 8);
        return measured(outline_of(element, style, viewport, options), element);
    };
    if (!reused || data.empty() || !element.name.starts_with('p')) {
        return paid_for(parse(), element);
    }
    auto [entry, is_new] = parsed_.try_emplace(data.data());
    Parsed& parsed = entry->second;
    if (is_new || options.arc_tolerance < parsed.options.arc_tolerance ||
        (options.with_vertices && !parsed.options.with_vertices)) {
        options.arc_tolerance /= 2; // So that a slightly larger use does not parse it again.
        parsed = {parse(), options};
    }
    return paid_for(parsed.geometry, element);
}

} // namespace curvet::svg
