#include "curvet/formats/svg/writer.hpp"

#include "curvet/formats/data_url.hpp"
#include "curvet/formats/png.hpp"
#include "curvet/formats/svg/writer_filter.hpp"
#include "curvet/formats/svg/writer_gradient.hpp"
#include "curvet/formats/svg/writer_lowering.hpp"
#include "curvet/formats/svg/writer_text.hpp"
#include "curvet/scene/ink.hpp"
#include "curvet/scene/ribbon_strips.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <memory>

namespace curvet {
namespace {

using namespace svg_writer;

/// Readers work in floats, which misplace a point this many pixels from the origin by 1/128 of a pixel.
constexpr double far_away = 1 << 17;

/// The coordinates that some elements are written in.
struct Space {
    Affine to_canvas; ///< From the scene. For an artwork, as at its first use.
    Box2 canvas;
    Affine from_scene{};
    Affine to_scene{};

    /// A transform into the scene, as one into this space.
    [[nodiscard]] Affine operator()(const Affine& transform) const {
        return transform == to_scene ? Affine{} : from_scene * transform;
    }

    /// For an artwork that `transform` takes into the scene.
    [[nodiscard]] Space for_artwork(const Affine& transform) const { return {to_canvas * transform, canvas}; }

    /// The pixels that ink may reach, in the coordinates that `placed` takes to the canvas.
    [[nodiscard]] static double margin(const Affine& placed) {
        return 2 * largest_magnitude(placed.inverse().disc_extent());
    }
};

bool is_flat(const Affine& transform) { return transform.determinant() == 0; }

const Bitmap* bitmap_of(const Shared<Paint>& paint) { return paint ? std::get_if<Bitmap>(&paint->source) : nullptr; }

bool blends(const Content& content) {
    return std::ranges::any_of(parts_of(content),
                               [](const Part& part) { return part.group && part.group->blend != Blend::normal; });
}

bool is_clip(const Mask& mask) {
    return mask.kind == MaskKind::alpha && mask.art->groups.empty() &&
           std::ranges::all_of(mask.art->shapes, [](const Shape& shape) {
               return shape.fill && shape.fill->color.a == 1 && !shape.fill->paint && !has_stroke(shape);
           });
}

/// A point near the picture, if the shape's own origin is too far from it for floats.
Vec2 origin_for(const Shape& shape, const Space& space) {
    const Affine placed = space.to_canvas * shape.transform;
    const bool fine = largest_magnitude(placed.shift) < far_away + largest_magnitude(space.canvas.max);
    return fine || is_flat(placed) ? Vec2{0.0} : placed.inverse().shift;
}

std::string geometry_attributes(const Shape& shape, const Space& space, Vec2 origin) {
    return data_attribute(shape.subpaths, origin) +
           transform_attribute(space(shape.transform) * Affine::translate(origin));
}

std::string fill_style(const Fill& fill, std::string_view rule_name) {
    return (fill.rule == FillRule::evenodd ? fmt::format(" {}=\"evenodd\"", rule_name) : "") +
           (fill.crisp ? " shape-rendering=\"crispEdges\"" : "");
}

/// The filter's region, unless that is far larger than anything in it: readers make a picture of all of it.
Box2 useful_region(const Filter& filter, const Content& content, const Space& space) {
    const Affine placed = space.to_canvas * filter.transform;
    const InkBounds ink{filter.transform.inverse(), Space::margin(placed)};
    const std::vector<Box2> boxes = ink.of(filter, ink.of(content));
    const auto is_endless = [](const Box2& box) { return largest_magnitude(box.size()) > 1e20; };
    Box2 used = is_endless(boxes.back()) ? placed.inverse()(space.canvas) : Box2{};
    for (const Box2& box : boxes) {
        used.include(is_endless(box) ? Box2{} : box);
    }
    return intersection(filter.region, used.empty() ? used : used.grown(used.size()));
}

class SvgWriter {
public:
    std::string write(const Scene& scene) {
        const Box2 canvas{Vec2{0.0}, scene.size};
        // A view of something far away goes into each path, which can then take its own origin.
        const bool shared_view = largest_magnitude(scene.view.shift) < far_away;
        const Space space =
            shared_view ? Space{scene.view, canvas} : Space{scene.view, canvas, scene.view, scene.view.inverse()};
        std::string around = shared_view ? transform_attribute(scene.view) : "";
        std::string body;
        if (scene.background.a > 0) {
            body = fmt::format("<rect width=\"{}\" height=\"{}\" fill=\"{}\"{}/>\n", std::ceil(scene.size.x),
                               std::ceil(scene.size.y), color_text(scene.background),
                               opacity_attribute("fill-opacity", scene.background.a));
        }
        around += blends(Content::of(scene)) ? " style=\"isolation:isolate\"" : "";
        body += wrapped(around, elements(Content::of(scene), space));
        return fmt::format("<svg xmlns=\"http://www.w3.org/2000/svg\"{2} width=\"{0}\" height=\"{1}\" "
                           "viewBox=\"0 0 {0} {1}\">\n{3}{4}</svg>\n",
                           scene.size.x, scene.size.y,
                           has_links_ ? R"( xmlns:xlink="http://www.w3.org/1999/xlink")" : "",
                           definitions_.empty() ? "" : "<defs>\n" + definitions_ + "</defs>\n", body);
    }

private:
    /// The kind of element, the value that it is made of, and how that is placed.
    using Key = std::tuple<std::string_view, const void*, std::array<double, 6>>;

    struct Definition {
        std::string id;
        std::shared_ptr<const void> value; ///< Held, so that no later value can have its address.
    };

    static std::string wrapped(const std::string& attributes, std::string inside) {
        return attributes.empty() ? std::move(inside) : fmt::format("<g{}>\n{}</g>\n", attributes, inside);
    }

    std::string new_id(std::string_view kind) { return fmt::format("{}{}", kind, ++id_count_); }

    /// The id of an element in `defs`, whose text `make(id)` gives when it is first needed.
    template <class T, class Make>
    std::string define(std::string_view kind, const Shared<T>& value, const Affine& placed, const Make& make) {
        const auto [entry, is_new] = defined_.try_emplace({kind, value.get(), placed.coefficients()});
        if (is_new) {
            entry->second = {new_id(kind), std::make_shared<Shared<T>>(value)};
            const std::string text = make(entry->second.id);
            definitions_ += text;
        }
        return entry->second.id;
    }

    std::string link(std::string_view target) {
        has_links_ = true;
        return fmt::format(" xlink:href=\"{}\"", target);
    }

    /// `space` is the artwork's own.
    std::string use(const Shared<Artwork>& art, const Affine& transform, const Space& space) {
        const std::string name = define("art", art, {}, [&](const std::string& id) {
            return wrapped(fmt::format(" id=\"{}\"", id), elements(Content::of(*art), space));
        });
        return fmt::format("<use{}{}/>", link("#" + name), transform_attribute(transform));
    }

    std::string mask_attribute(const Mask& mask, const Space& space) {
        const Affine placed = space(mask.transform);
        if (is_clip(mask)) {
            return fmt::format(" clip-path=\"url(#{})\"", define("clip", mask.art, placed, [&](const std::string& id) {
                                   return clip_element(mask, space, id);
                               }));
        }
        const bool alpha = mask.kind == MaskKind::alpha;
        const auto make = [&](const std::string& id) {
            const Affine to_canvas = space.to_canvas * space.to_scene;
            const Box2 box =
                InkBounds{placed, is_flat(to_canvas) ? 0 : Space::margin(to_canvas)}.of(Content::of(*mask.art));
            return fmt::format("<mask id=\"{}\" maskUnits=\"userSpaceOnUse\"{}{}>{}</mask>\n", id, box_attributes(box),
                               alpha ? " mask-type=\"alpha\"" : "",
                               use(mask.art, placed, space.for_artwork(mask.transform)));
        };
        return fmt::format(" mask=\"url(#{})\"", define(alpha ? "alpha" : "mask", mask.art, placed, make));
    }

    static std::string clip_element(const Mask& mask, const Space& space, std::string_view id) {
        std::string text = fmt::format("<clipPath id=\"{}\">", id);
        for (Shape shape : mask.art->shapes) {
            shape.transform = mask.transform * shape.transform;
            text += fmt::format("<path{}{}/>", geometry_attributes(shape, space, origin_for(shape, space)),
                                fill_style(shape.fill.value_or(Fill{}), "clip-rule"));
        }
        return text + "</clipPath>\n";
    }

    /// The value of `fill` or `stroke`.
    std::string paint_text(const Shared<Paint>& paint, const Shape& shape, const Space& space, Vec2 origin) {
        const auto* radial = std::get_if<RadialGradient>(&paint->source);
        if (is_flat(paint->transform) || (radial != nullptr && radial->from.radius == 0 && radial->to.radius == 0)) {
            return "none";
        }
        const Affine placed = Affine::translate(-origin) * paint->transform;
        const auto make = [&](const std::string& id) {
            if (const auto* pattern = std::get_if<Pattern>(&paint->source)) {
                const Space inner = space.for_artwork(shape.transform * paint->transform * pattern->view);
                return fmt::format(
                    "<pattern id=\"{}\" patternUnits=\"userSpaceOnUse\" width=\"{}\" height=\"{}\"{}>{}</pattern>\n",
                    id, pattern->size.x, pattern->size.y, transform_attribute(placed, "patternTransform"),
                    use(pattern->art, pattern->view, inner));
            }
            return radial != nullptr ? gradient_element(*radial, id, placed)
                                     : gradient_element(std::get<LinearGradient>(paint->source), id, placed);
        };
        return fmt::format("url(#{})", define("paint", paint, placed, make));
    }

    /// No paint may be a bitmap, and the stroke must not vary.
    std::string path_element(const Shape& shape, const Space& space) {
        const Vec2 origin = origin_for(shape, space);
        const auto painted = [&](std::string_view property, Color color, const Shared<Paint>& paint) {
            return fmt::format(" {}=\"{}\"{}", property,
                               paint ? paint_text(paint, shape, space, origin) : color_text(color),
                               opacity_attribute(fmt::format("{}-opacity", property), color.a));
        };
        std::string text = "<path" + geometry_attributes(shape, space, origin);
        text += shape.fill
                    ? painted("fill", shape.fill->color, shape.fill->paint) + fill_style(*shape.fill, "fill-rule")
                    : " fill=\"none\"";
        if (has_stroke(shape)) {
            text += painted("stroke", shape.color.values().front(), shape.stroke_paint) + pen_attributes(shape.stroke);
        }
        return text += "/>\n";
    }

    /// An image is no paint in SVG, so the shape, drawn in plain black, becomes its mask.
    std::string image_element(const Shape& cover, const Paint& paint, float opacity, const Space& space) {
        const auto& bitmap = std::get<Bitmap>(paint.source);
        const Affine to_scene = cover.transform * paint.transform;
        if (is_flat(to_scene)) {
            return "";
        }
        const Box2 box =
            InkBounds{to_scene.inverse(), has_stroke(cover) ? Space::margin(space.to_canvas * to_scene) : 0}.of(cover);
        const PaddedImage padding = padded(bitmap.image, box);
        const Shared<Image>& image = padding.image;
        const auto make = [&](const std::string& id) {
            return fmt::format("<image id=\"{}\" width=\"{}\" height=\"{}\"{}{}/>\n", id, image->size().x,
                               image->size().y, bitmap.smooth ? "" : R"( image-rendering="optimizeSpeed")",
                               link(encode_data_url("image/png", encode_png(*image))));
        };
        std::string text =
            fmt::format("<use{}{}{}/>\n", link("#" + define(bitmap.smooth ? "image" : "pixels", image, {}, make)),
                        transform_attribute(space(to_scene) * Affine::translate(padding.corner)),
                        opacity_attribute("opacity", opacity));
        const Path2 frame = rectangle({padding.corner, padding.corner + Vec2{image->size()}}).mapped(paint.transform);
        const bool is_frame =
            !has_stroke(cover) && cover.subpaths.size() == 1 &&
            std::ranges::equal(plan(cover.subpaths[0]).control_points(), frame.control_points(), [&](Vec2 a, Vec2 b) {
                return glm::distance(a, b) <= 1e-6 * paint.transform.mean_scale();
            });
        return wrapped(is_frame ? "" : mask_attribute({share(Artwork{{cover}})}, space), std::move(text));
    }

    std::string fill_elements(const Shape& shape, const Fill& fill, const Space& space) {
        Shape plain{shape.subpaths, {.width = 0.0}, black, shape.transform, fill};
        if (bitmap_of(fill.paint) == nullptr) {
            return path_element(plain, space);
        }
        plain.fill = Fill{.rule = fill.rule, .crisp = fill.crisp};
        return image_element(plain, *fill.paint, fill.color.a, space);
    }

    std::string stroke_elements(const Shape& shape, const Space& space) {
        if (!has_stroke(shape) || is_flat(space.to_canvas * shape.transform)) {
            return "";
        }
        if (shape.color.varies() || (shape.stroke.width.varies() && !shape.stroke.hairline)) {
            const Artwork art = outlined(shape, space.to_canvas);
            return elements(Content::of(art), space);
        }
        Shape plain = shape.stroke.hairline ? hairline_in_pixels(shape, space.to_canvas) : shape;
        plain.fill.reset();
        if (bitmap_of(plain.stroke_paint) == nullptr) {
            return path_element(plain, space);
        }
        const Shared<Paint> paint = std::exchange(plain.stroke_paint, {});
        plain.color = black;
        return image_element(plain, *paint, shape.color.values().front().a, space);
    }

    std::string elements(const Shape& shape, const Space& space) {
        if (shape.subpaths.empty()) {
            return "";
        }
        // Crispness would spread to a stroke on the same element.
        const bool usual_fill = !shape.fill || (!shape.fill->crisp && bitmap_of(shape.fill->paint) == nullptr);
        const bool usual_stroke = !shape.stroke.hairline && !shape.stroke.width.varies() && !shape.color.varies() &&
                                  bitmap_of(shape.stroke_paint) == nullptr;
        if (usual_fill && usual_stroke) {
            return path_element(shape, space);
        }
        const std::string fill = shape.fill ? fill_elements(shape, *shape.fill, space) : "";
        return fill + stroke_elements(shape, space);
    }

    /// A filter takes its axes from its element, so the content is written in the filter's coordinates.
    std::string filtered(const Filter& filter, const Content& content, const Space& space) {
        if (is_flat(space.to_canvas * filter.transform)) {
            return "";
        }
        const std::string id = new_id("filter");
        definitions_ += filter_element(filter, id, useful_region(filter, content, space));
        const Space inner{space.to_canvas, space.canvas, filter.transform.inverse(), filter.transform};
        return wrapped(fmt::format("{} filter=\"url(#{})\"", transform_attribute(space(filter.transform)), id),
                       elements(content, inner));
    }

    std::string elements(const Group& group, const Content& content, const Space& space) {
        std::string text = group.filter ? filtered(*group.filter, content, space) : elements(content, space);
        std::string outermost;
        for (const Mask& mask : group.masks) {
            text = wrapped(std::exchange(outermost, mask_attribute(mask, space)), std::move(text));
        }
        outermost += opacity_attribute("opacity", group.opacity);
        if (group.blend != Blend::normal) {
            outermost += fmt::format(" style=\"mix-blend-mode:{}\"", name_of(group.blend, blend_names));
        } else if (blends(content)) {
            outermost += " style=\"isolation:isolate\"";
        }
        return wrapped(outermost, std::move(text));
    }

    std::string elements(const Content& content, const Space& space) {
        std::string text;
        for (const Part& part : parts_of(content)) {
            if (part.group != nullptr) {
                text += elements(*part.group, part.content, space);
                continue;
            }
            for (const Shape& shape : part.content.shapes) {
                text += elements(shape, space);
            }
        }
        return text;
    }

    std::map<Key, Definition> defined_;
    std::string definitions_;
    std::size_t id_count_ = 0;
    bool has_links_ = false;
};

} // namespace

std::string format_svg(const Scene& scene) {
    check(scene);
    return scene.ribbons.empty() ? SvgWriter{}.write(scene) : SvgWriter{}.write(with_ribbons_as_fills(scene));
}

} // namespace curvet
