#include "curvet/formats/svg/boxes.hpp"
#include "curvet/formats/svg/document.hpp"
#include "curvet/formats/svg/painter.hpp"

namespace curvet::svg {
namespace {

/// What browsers give a picture that does not say.
constexpr Vec2 default_size{300, 150};

/// A side that is not given follows from the picture's own size.
Box2 frame_of(const Style& style, Vec2 viewport, Vec2 natural) {
    Vec2 size = resolved(style.width.value_or(Length{}), style.height.value_or(Length{}), viewport);
    if (!style.width || !style.height) {
        size = style.width || style.height ? natural * largest_magnitude(size / natural) : natural;
    }
    const Vec2 corner = resolved(style.x, style.y, viewport);
    return {corner, corner + size};
}

Shape filled_box(const Box2& box, const Fill& fill, const Affine& transform) {
    Shape shape = filled(rectangle(box), fill);
    shape.transform = transform;
    return shape;
}

} // namespace

Extent Painter::draw_image(const Element& element, const Style& style, const Place& place) {
    const bool shown = place.mode == Mode::paint && style.visible;
    if (style.width && style.height) {
        const Box2 frame = frame_of(style, place.viewport, {});
        if (!shown || !has_area(frame)) {
            return {has_area(frame) ? frame : Box2{}};
        }
    }
    if (element.href().empty() || element.href().starts_with('#')) {
        return {};
    }
    const auto& [image, document] = element.document->resources().picture(element);
    if (!image && document == nullptr) {
        return {};
    }
    const Vec2 wanted = style.width && style.height ? frame_of(style, place.viewport, {}).size() : default_size;
    const Canvas canvas = image ? Canvas{image->size()} : canvas_of(document->root()).completed(wanted);
    const Box2 whole{Vec2{0.0}, canvas.size};
    const Box2 frame = frame_of(style, place.viewport, canvas.size);
    if (!shown || !has_area(frame)) {
        return {has_area(frame) ? frame : Box2{}};
    }
    const Affine fit = fit_view_box(whole, frame, element);
    const Box2 seen = style.overflows ? fit(whole) : intersection(fit(whole), frame);
    if (image) {
        const Fill fill{.paint = share(Paint{Bitmap{image, !style.pixelated}, fit})};
        place.drawing->add(filled_box(seen, fill, place.transform));
        return {frame, seen};
    }
    Drawing::Mark mark = place.drawing->open();
    Extent extent = draw_nested(document->root(), canvas, place.within(fit)).mapped(fit);
    extent.object = frame;
    return place.drawing->close(std::move(mark), {.clips = {box_clip(seen, place.transform)}, .reach = seen}, extent);
}

Extent Painter::draw_nested(const Element& root, const Canvas& canvas, const Place& place) {
    Extent extent;
    if (const Color background = style_of(root).resolve(style_of(root).background); background.a > 0) {
        extent.ink = {Vec2{0.0}, canvas.size};
        place.drawing->add(filled_box(extent.ink, {background}, place.transform));
    }
    extent.include(
        follow(root, [&] { return draw_root(root, canvas, place.within(canvas.view)); }).mapped(canvas.view));
    return extent;
}

} // namespace curvet::svg
