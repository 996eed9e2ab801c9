#include "curvet/formats/svg/painter.hpp"

#include "curvet/formats/svg/boxes.hpp"
#include "curvet/formats/svg/conditions.hpp"
#include "curvet/formats/svg/document.hpp"
#include "curvet/formats/svg/filters.hpp"
#include "curvet/formats/svg/masks.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace curvet::svg {
namespace {

/// Of elements within elements, counting through references. It bounds the stack.
constexpr int max_depth = 400;
constexpr std::size_t work_per_element = 16;
constexpr std::size_t work_per_layer = 128;

bool is_one_of(const Element& element, std::initializer_list<std::string_view> names) {
    return std::ranges::find(names, element.name) != names.end();
}

bool can_clip(const Element& element) { return is_shape(element.name) || is_one_of(element, {"use", "text"}); }

bool is_graphic(const Element& element) {
    return can_clip(element) || is_one_of(element, {"g", "a", "svg", "switch", "image", "foreignObject"});
}

bool contains(const Element& outer, const Element* inner) {
    while (inner != nullptr && inner != &outer) {
        inner = inner->parent;
    }
    return inner != nullptr;
}

bool needs_layer(const Style& style) {
    return style.opacity < 1 || style.blend != Blend::normal || style.isolated || style.clip_path != nullptr ||
           style.mask != nullptr || !style.filter.empty();
}

} // namespace

Painter::Painter()
    : art_source_(
          [this](const Element& element, Vec2 viewport, double detail) { return art_of(element, viewport, detail); }),
      servers_(art_source_) {}

Painter::Place Painter::Place::within(const Affine& local) const {
    Place inner = *this;
    inner.transform = transform * local;
    return inner;
}

Painter::Place Painter::Place::measuring() const {
    Place inner = *this;
    inner.mode = Mode::measure;
    return inner;
}

Artwork Painter::paint(const Element& root, const Canvas& canvas) {
    Drawing drawing;
    draw_root(root, canvas, {.drawing = &drawing, .screen = canvas.view, .drawing_detail = stretch(canvas.view)});
    return std::move(drawing).finish();
}

Extent Painter::draw_root(const Element& root, const Canvas& canvas, const Place& place) {
    root.document->set_canvas(canvas.size);
    Style style = style_of(root);
    // The root is a CSS box, so its transform acts on the canvas, by default about the middle.
    style.transform_origin = style.transform_origin.value_or(TransformOrigin{{{.share = 0.5}, {.share = 0.5}}});
    const Affine local = style.transform.of(canvas.size) == Affine{}
                             ? Affine{}
                             : canvas.view.inverse() * style.transform_in({Vec2{0.0}, canvas.size}) * canvas.view;
    if (!style.displayed || !meets_conditions(root) || !has_inverse(local)) {
        return {};
    }
    Place inner = place.within(local);
    inner.viewport = canvas.viewport;
    inner.context = nullptr;
    return draw_layer(root, style, inner, [&](const Place& at) { return draw_children(root, style, at); })
        .mapped(local);
}

Extent Painter::draw(const Element& element, const Style& parent, const Place& place, const Style* user) {
    spend(element, work_per_element + element.attributes.size() / 2);
    const bool is_symbol = element.name == "symbol" && user != nullptr;
    if (!(place.mode == Mode::clip ? can_clip(element) : is_symbol || is_graphic(element)) ||
        !meets_conditions(element)) {
        return {};
    }
    const Style style = element.document->style_under(element, parent);
    if (!style.displayed && !is_symbol) {
        return {};
    }
    if (++depth_ > max_depth) {
        fail(element, fmt::format("elements and references are nested more than {} deep", max_depth));
    }
    const Content content = [&](const Place& at) { return draw_content(element, style, at, user); };
    const Affine shift =
        Affine::translate(element.name == "use" ? resolved(style.x, style.y, place.viewport) : Vec2{0.0});
    Box2 box{Vec2{0.0}, place.viewport};
    if (style.transform_box != TransformBox::view_box && style.transform.of(Vec2{1.0}) != Affine{}) {
        const bool stroked = style.transform_box == TransformBox::stroke_box && !style.stroke.is_none();
        const double margin = stroked ? style.stroke_width.of(normalised_diagonal(place.viewport)) / 2 : 0;
        const Box2 object = mapped(content(place.measuring()).object, shift);
        box = object.empty() ? box : object.grown(Vec2{margin});
    }
    const Affine local = is_symbol ? Affine{} : style.transform_in(box) * shift;
    const Extent extent = has_inverse(local) ? draw_layer(element, style, place.within(local), content) : Extent{};
    --depth_;
    return extent.mapped(local);
}

Extent Painter::draw_layer(const Element& element, const Style& style, const Place& place, const Content& content) {
    if (place.mode == Mode::measure || (place.mode == Mode::paint && style.opacity == 0)) {
        return content(place.measuring());
    }
    if (!style.unsupported.empty()) {
        refuse(element, std::string{style.unsupported});
    }
    if (!needs_layer(style)) {
        return content(place);
    }
    Drawing::Mark mark = place.drawing->open();
    const Extent extent = content(place);
    const Site site = place.site(extent.object);
    Layer layer;
    if (place.mode == Mode::paint) {
        layer = {.opacity = style.opacity, .blend = style.blend};
        if (!style.filter.empty()) {
            layer.filter = read_filter(element, style, site, extent.ink);
            layer.reach = layer.filter ? layer.reach : Box2{};
        }
        add_mask(style.mask, site, art_source_, layer);
    }
    add_clip_path(style.clip_path, site, art_source_, layer);
    return place.drawing->close(std::move(mark), std::move(layer), extent);
}

Extent Painter::draw_content(const Element& element, const Style& style, const Place& place, const Style* user) {
    if (is_shape(element.name)) {
        return draw_shape(element, style, place);
    }
    if (element.name == "use") {
        return draw_use(element, style, place);
    }
    if (element.name == "image") {
        return draw_image(element, style, place);
    }
    if (is_one_of(element, {"svg", "symbol"})) {
        return draw_viewport(element, style, place, user);
    }
    if (element.name == "switch") {
        spend(element, element.children.size());
        const auto chosen = std::ranges::find_if(
            element.children, [](const Element* child) { return is_graphic(*child) && meets_conditions(*child); });
        return chosen == element.children.end() ? Extent{} : draw(**chosen, style, place);
    }
    if (is_one_of(element, {"g", "a"})) {
        return draw_children(element, style, place);
    }
    if (element.name == "text") {
        return draw_text(element, style, place);
    }
    if (place.mode != Mode::measure && !element.children.empty()) {
        refuse(element, "<" + element.name + ">");
    }
    return {};
}

Extent Painter::draw_children(const Element& element, const Style& style, const Place& place) {
    Extent extent;
    for (const Element* child : element.children) {
        extent.include(draw(*child, style, place));
    }
    return extent;
}

Extent Painter::draw_use(const Element& use, const Style& style, const Place& place) {
    const Element* target = find_element(use.href(), use);
    if (target == nullptr || contains(*target, &use)) {
        return {};
    }
    return follow(*target, [&] {
        const std::size_t followed = followed_.size();
        std::optional<Box2> object;
        const auto measure = [&] {
            if (!object) {
                // This runs from deep inside the target, whose references must not look like cycles.
                std::vector<const Element*> all = followed_;
                followed_.resize(followed);
                object = draw(*target, style, place.measuring(), &style).object;
                followed_ = std::move(all);
            }
            return *object;
        };
        const PaintContext context{&style, place.site({}), place.context, std::cref(measure)};
        Place inner = place;
        inner.context = &context;
        return draw(*target, style, inner, &style);
    });
}

Extent Painter::draw_viewport(const Element& element, const Style& style, const Place& place, const Style* user) {
    const auto side = [&](std::optional<Length> OwnStyle::* member) {
        const Length own = (style.*member).value_or(Length{.share = 1});
        return user != nullptr ? (user->*member).value_or(own) : own;
    };
    const Vec2 corner = resolved(style.x, style.y, place.viewport);
    const Box2 frame{corner, corner + resolved(side(&Style::width), side(&Style::height), place.viewport)};
    const Box2 view_box = view_box_of(element).value_or(Box2{Vec2{0.0}, frame.size()});
    if (!has_area(frame) || !has_area(view_box)) {
        return {};
    }
    const Affine view = fit_view_box(view_box, frame, element);
    return draw_clipped(frame, style.overflows, place, [&](const Place& at) {
        Place inner = at.within(view);
        inner.viewport = view_box.size();
        return draw_children(element, style, inner).mapped(view);
    });
}

Extent Painter::draw_clipped(const Box2& box, bool overflows, const Place& place, const Content& content) {
    if (overflows || place.mode == Mode::measure) {
        return content(place);
    }
    Drawing::Mark mark = place.drawing->open();
    const Extent extent = content(place);
    return place.drawing->close(std::move(mark),
                                {.clips = {box_clip(box, place.transform)}, .isolates = false, .reach = box}, extent);
}

const DrawnArt* Painter::art_of(const Element& element, Vec2 viewport, double detail) {
    // Users of about the same size share one artwork.
    const double level = std::isnormal(detail) ? std::exp2(3 * std::ceil(std::log2(detail) / 3)) : 1;
    const std::tuple key{&element, viewport.x, viewport.y, level};
    if (!artworks_.contains(key)) {
        follow(element, [&] {
            const Style& style = style_of(element);
            const Mode mode = element.name == "clipPath" ? Mode::clip : Mode::paint;
            const std::size_t outer_layers = std::exchange(layers_, 0);
            Drawing drawing;
            const Extent extent = draw_children(
                element, style, {.drawing = &drawing, .viewport = viewport, .drawing_detail = level, .mode = mode});
            DrawnArt& drawn =
                artworks_[key] = {share(std::move(drawing).finish()), extent.ink, std::exchange(layers_, outer_layers)};
            if (element.name == "mask" && style.linear_masks && style.mask_kind == MaskKind::luminance) {
                convert_to_linear_luminance(drawn);
            }
            return extent;
        });
    }
    const auto found = artworks_.find(key);
    if (found == artworks_.end()) {
        return nullptr;
    }
    spend(element, work_per_layer * found->second.layers);
    layers_ += 1 + found->second.layers;
    return &found->second;
}

Extent Painter::follow(const Element& target, const std::function<Extent()>& work) {
    if (std::ranges::find(followed_, &target) != followed_.end()) {
        return {};
    }
    followed_.push_back(&target);
    const Extent extent = work();
    followed_.pop_back();
    return extent;
}

} // namespace curvet::svg
