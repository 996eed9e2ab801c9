#include "curvet/formats/svg/boxes.hpp"
#include "curvet/formats/svg/document.hpp"
#include "curvet/formats/svg/painter.hpp"
#include "curvet/formats/svg/text_layout.hpp"

#include <algorithm>

namespace curvet::svg {
namespace {

/// About the control points of a glyph.
constexpr std::size_t work_per_character = 64;

/// Leaves out the properties that apply only to shapes.
Style for_outlines(Style style) {
    style.marker_start = style.marker_mid = style.marker_end = nullptr;
    style.fill_rule = FillRule::nonzero;
    style.crisp_edges = false;
    return style;
}

Geometry geometry_of(Shape shape) {
    shape.stroke = {.width = 0.0};
    const Box2 bounds = InkBounds{}.of(shape);
    return {{std::move(shape.subpaths), {}}, bounds, false};
}

} // namespace

Extent Painter::draw_text(const Element& element, const Style& style, const Place& place) {
    const TextContent content{element, style, place.viewport};
    spend(element, followed_.empty() ? 0 : work_per_character * content.characters().size());
    const TextLayout layout = lay_out(content, place.viewport, fonts_, shapes_);
    Extent extent{layout.box};
    if (place.mode == Mode::measure) {
        return extent;
    }
    if (!layout.missing.empty() && element.document->is_news(describe_missing(layout.missing))) {
        element.document->origin().warn(element.line, describe_missing(layout.missing));
    }
    for (const GlyphRun& run : layout.runs) {
        if (run.span->style.visible) {
            extent.include(draw_span(*run.span, place, [&](const Place& at) { return draw_run(run, layout.box, at); }));
        }
    }
    return extent;
}

Extent Painter::draw_span(const TextSpan& span, const Place& place, const Content& content) {
    if (span.parent == nullptr) {
        return content(place);
    }
    return draw_span(*span.parent, place,
                     [&](const Place& at) { return draw_layer(*span.element, span.style, at, content); });
}

Extent Painter::draw_run(const GlyphRun& run, const Box2& object, const Place& place) {
    if (place.mode != Mode::paint) {
        return {object, place.mode == Mode::clip ? fill_glyphs(run, {black}, place) : Box2{}};
    }
    const Element& element = *run.span->element;
    const Style& style = run.span->style;
    if (style.text_shadow) {
        refuse(element, "text-shadow");
    }
    Extent extent{object};
    const auto decorate = [&](Decoration decoration) {
        const std::vector<Path3>& lines = run.decorations.at(static_cast<std::size_t>(decoration));
        if (!lines.empty()) {
            extent.include(paint_geometry(element, for_outlines(decorator_of(*run.span, decoration)->style), place,
                                          geometry_of({.subpaths = lines}), object));
        }
    };
    decorate(Decoration::overline);
    decorate(Decoration::underline);
    for (const PaintStep step : style.paint_order) {
        if (step == PaintStep::fill) {
            Brush brush = brush_of(style.fill, {&style, place.site(object), place.context});
            brush.color.a *= style.fill_opacity;
            extent.ink.include(brush.shows() ? fill_glyphs(run, brush, place) : Box2{});
        } else if (step == PaintStep::stroke && !style.stroke.is_none()) {
            Style unfilled = for_outlines(style);
            unfilled.fill = {};
            std::vector<Path3> contours = blame(element, [&] { return contours_of(run.glyphs); });
            if (!contours.empty()) {
                extent.include(paint_geometry(element, unfilled, place, geometry_of({std::move(contours)}), object));
            }
        }
    }
    decorate(Decoration::line_through);
    return extent;
}

Box2 Painter::fill_glyphs(const GlyphRun& run, const Brush& brush, const Place& place) {
    const Shape look = filled_text({.color = brush.color, .paint = brush.paint});
    Artwork art = blame(*run.span->element, [&] { return draw_glyphs(run.glyphs, look); });
    const Box2 ink = InkBounds{}.of(curvet::Content::of(art));
    for (Shape& shape : art.shapes) {
        shape.transform = place.transform * shape.transform;
    }
    const auto is_plain = [](const PlacedGlyph& placed) { return placed.glyph().layers.empty(); };
    place.drawing->add(std::move(art), std::ranges::all_of(run.glyphs, is_plain));
    return ink;
}

} // namespace curvet::svg
