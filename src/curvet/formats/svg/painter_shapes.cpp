#include "curvet/curves/arc_length.hpp"
#include "curvet/formats/svg/boxes.hpp"
#include "curvet/formats/svg/document.hpp"
#include "curvet/formats/svg/markers.hpp"
#include "curvet/formats/svg/painter.hpp"
#include "curvet/formats/text.hpp"
#include "curvet/scene/scene.hpp"

#include <algorithm>

namespace curvet::svg {
namespace {

/// In pixels at the file's own size, which leaves room to enlarge it a hundred times.
constexpr double arc_tolerance = 1e-4;

bool has_markers(const Style& style) {
    return style.marker_start != nullptr || style.marker_mid != nullptr || style.marker_end != nullptr;
}

double stroke_width(const Style& style, Vec2 viewport) {
    return std::max(style.stroke_width.of(normalised_diagonal(viewport)), 0.0);
}

Stroke stroke_of(const Element& element, const Style& style, Vec2 viewport, std::span<const Path3> subpaths) {
    Stroke stroke{stroke_width(style, viewport), style.cap, style.join, style.miter_limit};
    if (!style.dashes) {
        return stroke;
    }
    spend(element, style.dashes->size());
    // pathLength says how long the path is to its dashes.
    double scale = 1;
    if (const double claimed = parse_number(element.value("pathLength")).value_or(0); claimed > 0) {
        scale = 0;
        for (const Path3& path : subpaths) {
            scale += arc_length(path) / claimed;
        }
    }
    for (const Length dash : *style.dashes) {
        stroke.dash.push_back(std::max(dash.of(normalised_diagonal(viewport)), 0.0) * scale);
    }
    stroke.dash_offset = style.dash_offset.of(normalised_diagonal(viewport)) * scale;
    return stroke;
}

/// Carries the path through `to_screen`, and leaves the pen behind.
void unscale_pen(Shape& shape, const Affine& to_screen, const Affine& screen_to_drawing) {
    for (Path3& path : shape.subpaths) {
        path = path.mapped([&](Vec3 point) { return to_3d(to_screen(Vec2{point})); });
    }
    shape.stroke_paint = Brush{black, shape.stroke_paint}.mapped(to_screen).paint;
    shape.transform = screen_to_drawing;
}

/// The order of what is there to paint, with a stroke that comes right after the fill left to that.
struct PaintPlan {
    std::vector<PaintStep> steps;
    bool fill_takes_stroke = false;

    PaintPlan(const Style& style, bool fills, bool strokes) {
        const std::array present{fills, strokes, has_markers(style)};
        for (const PaintStep step : style.paint_order) {
            if (!present.at(static_cast<std::size_t>(step))) {
                continue;
            }
            if (step == PaintStep::stroke && !style.non_scaling_stroke && !steps.empty() &&
                steps.back() == PaintStep::fill) {
                fill_takes_stroke = true;
            } else {
                steps.push_back(step);
            }
        }
    }
};

} // namespace

Extent Painter::draw_shape(const Element& element, const Style& style, const Place& place) {
    const OutlineOptions options{arc_tolerance / place.detail(), has_markers(style)};
    Geometry geometry = shapes_.read(element, style, place.viewport, options, !followed_.empty());
    const Box2 object = geometry.bounds;
    if (place.mode == Mode::measure || !style.visible || object.empty()) {
        return {object};
    }
    if (place.mode == Mode::paint) {
        return paint_geometry(element, style, place, std::move(geometry), object);
    }
    if (geometry.straight) {
        return {object};
    }
    place.drawing->add({.subpaths = std::move(geometry.outline.subpaths),
                        .stroke = {.width = 0.0},
                        .transform = place.transform,
                        .fill = Fill{.rule = style.clip_rule, .crisp = style.crisp_edges}});
    return {object, object};
}

Extent Painter::paint_geometry(const Element& element, const Style& style, const Place& place, Geometry geometry,
                               const Box2& object) {
    const PaintContext user{&style, place.site(object), place.context};
    Brush pen = stroke_width(style, place.viewport) > 0 ? brush_of(style.stroke, user) : Brush{};
    pen.color.a *= style.stroke_opacity;
    Brush brush = geometry.straight && pen.shows() ? Brush{} : brush_of(style.fill, user);
    brush.color.a *= style.fill_opacity;

    const PaintPlan plan{style, brush.shows(), pen.shows()};
    Extent extent{object, brush.shows() ? geometry.bounds : Box2{}};
    for (const PaintStep step : plan.steps) {
        if (step == PaintStep::markers) {
            extent.include(draw_markers(style, place, geometry));
            continue;
        }
        Shape shape{.stroke = {.width = 0.0}, .transform = place.transform};
        if (step == plan.steps.back()) {
            shape.subpaths.swap(geometry.outline.subpaths);
        } else {
            shape.subpaths = geometry.outline.subpaths;
        }
        if (step == PaintStep::fill) {
            shape.fill = {brush.color, style.fill_rule, style.crisp_edges, brush.paint};
        }
        if (step == PaintStep::stroke || plan.fill_takes_stroke) {
            shape.color = pen.color;
            shape.stroke_paint = pen.paint;
            Vec2 unit_disc{1.0};
            if (style.non_scaling_stroke) {
                unscale_pen(shape, place.screen * place.transform, place.screen.inverse());
                unit_disc = (place.screen * place.transform).inverse().disc_extent();
            }
            shape.stroke = stroke_of(element, style, place.viewport, shape.subpaths);
            extent.ink.include(
                geometry.bounds.grown(unit_disc * (shape.stroke.max_width() / 2 * shape.stroke.reach())));
        }
        blame(element, [&] {
            check(shape.stroke);
            check(shape.transform);
        });
        place.drawing->add(std::move(shape));
    }
    return extent;
}

Extent Painter::draw_markers(const Style& style, const Place& place, const Geometry& geometry) {
    const PaintContext context{&style, place.site(geometry.bounds), place.context};
    const double width = stroke_width(style, place.viewport) /
                         (style.non_scaling_stroke ? (place.screen * place.transform).mean_scale() : 1);
    Extent extent;
    const auto draw_at = [&](const Element* marker, const Vertex& vertex, bool at_start) {
        if (marker == nullptr || marker->name != "marker") {
            return;
        }
        spend(*marker, 8);
        if (const std::optional<MarkerPlacement> placement =
                place_marker(*marker, vertex, at_start, width, place.viewport)) {
            const Style& own = style_of(*marker);
            Place inner = place.within(placement->transform);
            inner.context = &context;
            const Content content = [&](const Place& at) {
                return follow(*marker, [&] { return draw_children(*marker, own, at); });
            };
            extent.include(
                draw_clipped(placement->viewport, own.overflows, inner, content).mapped(placement->transform));
        }
    };
    const std::vector<Vertex>& vertices = geometry.outline.vertices;
    draw_at(style.marker_start, vertices.front(), true);
    for (std::size_t i = 1; i + 1 < vertices.size(); ++i) {
        draw_at(style.marker_mid, vertices[i], false);
    }
    draw_at(style.marker_end, vertices.back(), false);
    extent.object = {};
    return extent;
}

Brush Painter::brush_of(const PaintValue& paint, const PaintContext& user) {
    if (paint.server != nullptr) {
        Site site = user.site;
        site.object = user.measure ? user.measure() : site.object;
        if (const std::optional<Brush> brush = servers_.brush(*paint.server, site)) {
            return *brush;
        }
    }
    if (paint.kind == PaintValue::Kind::color) {
        return {user.style->resolve(paint.color)};
    }
    if (paint.kind == PaintValue::Kind::none || user.outer == nullptr) {
        return {};
    }
    const PaintContext& outer = *user.outer;
    return brush_of(paint.kind == PaintValue::Kind::context_fill ? outer.style->fill : outer.style->stroke, outer)
        .mapped(user.site.transform.inverse() * outer.site.transform);
}

} // namespace curvet::svg
