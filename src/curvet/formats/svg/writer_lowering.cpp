#include "curvet/formats/svg/writer_lowering.hpp"

#include "curvet/formats/images.hpp"
#include "curvet/formats/svg/writer_dashes.hpp"
#include "curvet/formats/svg/writer_outline.hpp"

#include <algorithm>
#include <ranges>

namespace curvet::svg_writer {
namespace {

constexpr double pixel_tolerance = 0.01;
constexpr float color_tolerance = 2.0F / 255;

Shared<Paint> moved(const Shared<Paint>& paint, const Affine& transform) {
    return paint ? share(Paint{paint->source, transform * paint->transform}) : paint;
}

/// Opaque patches with the earliest on top, which are crisp so that they leave no seams. They lie on a rough and wider
/// copy, which colours the pixels along the edge, so that a clip alone gives the stroke its coverage.
struct Mosaic {
    std::vector<Patch> fine;
    std::vector<Patch> rough;
    Affine transform;
    double widening = 0;

    template <class Shade> [[nodiscard]] std::vector<Shape> shapes(const Shade& shade) const {
        std::vector<Shape> result;
        for (const auto& [color, polygons] : std::views::reverse(rough)) {
            result.push_back(
                {polygons, {.width = widening, .join = Join::round}, shade(color), transform, Fill{shade(color)}});
        }
        for (const auto& [color, polygons] : std::views::reverse(fine)) {
            result.push_back({polygons, {.width = 0.0}, black, transform, Fill{.color = shade(color), .crisp = true}});
        }
        return result;
    }
};

} // namespace

Artwork outlined(const Shape& shape, const Affine& to_canvas) {
    const Affine to_pixels = to_canvas * shape.transform;
    // The polygons are made in pixels for a hairline, and otherwise near their origin, where they need few digits.
    const Affine to_pen = shape.stroke.hairline
                              ? to_pixels
                              : Affine::translate(-glm::round(Vec2{shape.subpaths.front().control_points().front()}));
    const Affine transform = shape.transform * to_pen.inverse();
    const Affine placed = to_canvas * transform;
    const double pixel = 1 / glm::length(placed.disc_extent());
    const auto outline_in = [&](const Profile<Color>& color, float roughness) {
        return outline_of(shape.subpaths, shape.stroke, color, to_pen,
                          {pixel_tolerance * pixel * static_cast<double>(roughness), color_tolerance * roughness});
    };
    const std::span<const Color> colors = shape.color.values();
    std::vector<Patch> whole = outline_in(black, 1);
    Shape outline{.subpaths = whole.empty() ? std::vector<Path3>{} : std::move(whole.front().polygons),
                  .stroke = {.width = 0.0},
                  .transform = transform,
                  .fill = Fill{.color = shape.color.varies() ? black : colors.front(),
                               .paint = moved(shape.stroke_paint, to_pen)}};
    if (!shape.color.varies()) {
        return {{outline}};
    }

    const Mosaic mosaic{outline_in(shape.color, 1), outline_in(shape.color, 4), transform,
                        3 * largest_magnitude(placed.inverse().disc_extent())};
    Artwork art{{outline}, {{}}};
    Group& group = art.groups.front();
    if (!shape.stroke_paint && !mosaic.fine.empty()) {
        art.shapes = mosaic.shapes([](Color c) { return Color{c.r, c.g, c.b}; });
        group = {.count = art.shapes.size(), .masks = {{share(Artwork{{std::move(outline)}})}}};
    }
    if (std::ranges::all_of(colors, [&](Color color) { return color.a == colors.front().a; })) {
        group.opacity = colors.front().a;
    } else {
        const auto grey = [](Color color) { return Color{color.a, color.a, color.a}; };
        group.masks.push_back({share(Artwork{mosaic.shapes(grey)}), MaskKind::luminance});
    }
    return art;
}

Shape hairline_in_pixels(const Shape& shape, const Affine& to_canvas) {
    const Affine to_pixels = to_canvas * shape.transform;
    Shape result{.stroke = {.hairline = true},
                 .color = shape.color,
                 .transform = to_canvas.inverse(),
                 .stroke_paint = moved(shape.stroke_paint, to_pixels)};
    for (const Path3& subpath : shape.subpaths) {
        const Path2 path = plan(subpath);
        for (const Dash& dash : dashes_of(path, shape.stroke)) {
            std::vector<Vec2> points;
            for (const Span& span : dash.spans) {
                append_segment(points, to_pixels(path.segment(span.segment).between(span.from, span.to)));
            }
            const bool closed = dash.joined_at_start && dash.joined_at_end;
            result.subpaths.push_back(Path2{std::move(points), closed}.mapped(to_3d<Vec2>));
        }
    }
    return result;
}

PaddedImage padded(const Shared<Image>& image, const Box2& box) {
    // A box that is the image's own must not grow by rounding.
    constexpr double slack = 1e-6;
    const Vec2 corner = glm::min(glm::floor(box.min + slack), 0.0);
    const Vec2 size = glm::max(glm::ceil(box.max - slack), Vec2{image->size()}) - corner;
    if (size == Vec2{image->size()}) {
        return {image};
    }
    if (size.x * size.y > max_image_pixels) {
        throw InputError("a path reaches too far beyond the image that paints it, which SVG cannot extend");
    }
    Image result{size};
    for (int y = 0; y < result.size().y; ++y) {
        for (int x = 0; x < result.size().x; ++x) {
            const glm::ivec2 from = glm::clamp(glm::ivec2{x, y} + glm::ivec2{corner}, {0, 0}, image->size() - 1);
            result.at(x, y) = image->at(from.x, from.y);
        }
    }
    return {share(std::move(result)), corner};
}

} // namespace curvet::svg_writer
