#include "curvet/reference/render.hpp"

#include "curvet/reference/filler.hpp"
#include "curvet/reference/filters.hpp"
#include "curvet/reference/mixing.hpp"
#include "curvet/reference/ribbons.hpp"
#include "curvet/reference/scan.hpp"
#include "curvet/reference/stroker.hpp"
#include "curvet/scene/ink.hpp"
#include "curvet/scene/parallel.hpp"

#include <algorithm>
#include <span>
#include <vector>

namespace curvet::reference {
namespace {

Layer draw(const Content& content, const Affine& to_pixels, const Area& area);

Layer draw_artwork(const Artwork& art, const Affine& to_pixels, const Area& area) {
    check_widths(art.shapes, {area.size(), to_pixels});
    return draw(Content::of(art), to_pixels, area);
}

bool is_pattern(const Shared<Paint>& paint) { return paint && std::holds_alternative<Pattern>(paint->source); }

/// The leading shapes that are worth outlining together: enough to share out, few enough to keep memory small.
std::span<const Shape> next_batch(std::span<const Shape> shapes) {
    constexpr std::size_t batch_segments = 4096;
    std::size_t count = 0;
    for (std::size_t segments = 0; count < shapes.size() && segments < batch_segments; ++count) {
        const Shape& shape = shapes[count];
        for (const Path3& path : shape.subpaths) {
            segments += path.segment_count();
        }
        if (is_pattern(shape.stroke_paint) || (shape.fill && is_pattern(shape.fill->paint))) {
            segments = batch_segments;
        }
    }
    return shapes.first(count);
}

/// Empty without a paint, and where the shape does not show.
ColorField colors_of(const Shared<Paint>& paint, const Shape& shape, const Viewport& viewport) {
    if (!paint) {
        return {};
    }
    const Area area = Area::around(InkBounds{viewport.transform, 1}.of(shape)).within({.max = viewport.size});
    return area.empty() ? ColorField{} : color_field(*paint, viewport.transform * shape.transform, area, draw_artwork);
}

void draw_batch(std::span<const Shape> shapes, const Viewport& viewport, std::span<glm::vec4> pixels) {
    // Each shape has two of each: for its fill, then for its stroke.
    std::vector<Outline> outlines(2 * shapes.size(), Outline{viewport.size});
    std::vector<ColorField> colors;
    for (const Shape& shape : shapes) {
        colors.push_back(shape.fill ? colors_of(shape.fill->paint, shape, viewport) : ColorField{});
        colors.push_back(colors_of(shape.stroke_paint, shape, viewport));
    }
    parallel_for(shapes.size(), [&](std::size_t i) {
        outlines[2 * i] = fill_outline(shapes[i], viewport);
        outlines[2 * i + 1] = stroke_outline(shapes[i], viewport);
    });
    const auto width = static_cast<std::size_t>(viewport.size.x);
    const std::size_t band_size = width * Outline::band_height;
    parallel_for((pixels.size() + band_size - 1) / band_size, [&](std::size_t band) {
        const std::span<glm::vec4> rest = pixels.subspan(band * band_size);
        BandScanner scanner{band, rest.first(std::min(band_size, rest.size())), width};
        for (std::size_t i = 0; i < outlines.size(); ++i) {
            scanner.paint(outlines[i], colors[i]);
        }
    });
}

void draw_shapes(std::span<const Shape> shapes, const Affine& to_pixels, Layer& target) {
    const Viewport viewport{target.area().size(), Affine::translate(-target.area().min) * to_pixels};
    while (!shapes.empty()) {
        const std::span<const Shape> batch = next_batch(shapes);
        draw_batch(batch, viewport, target.pixels());
        shapes = shapes.subspan(batch.size());
    }
}

void apply(const Mask& mask, const Affine& to_pixels, Layer& layer) {
    const Layer art = draw_artwork(*mask.art, to_pixels * mask.transform, layer.area());
    const glm::vec4 weights =
        mask.kind == MaskKind::alpha ? glm::vec4{0, 0, 0, 1} : glm::vec4{0.2125F, 0.7154F, 0.0721F, 0};
    layer.update(layer.area(),
                 [&](glm::ivec2 pixel, glm::vec4 color) { return color * glm::dot(art.at(pixel), weights); });
}

void draw_group(const Part& part, const Affine& to_pixels, Layer& target) {
    const Group& group = *part.group;
    const Area area = Area::around(InkBounds{to_pixels, 1}.of(part)).within(target.area());
    if (area.empty() || group.opacity == 0) {
        return;
    }
    const Drawing drawing = [&](const Affine& to, const Area& within) { return draw(part.content, to, within); };
    Layer layer =
        group.filter ? filtered(*group.filter, part.content, drawing, to_pixels, area) : drawing(to_pixels, area);
    for (const Mask& mask : group.masks) {
        apply(mask, to_pixels, layer);
    }
    target.update(layer.area(), [&](glm::ivec2 pixel, glm::vec4 backdrop) {
        return mixed(group.blend, layer.at(pixel) * group.opacity, backdrop);
    });
}

Layer draw(const Content& content, const Affine& to_pixels, const Area& area) {
    Layer layer{area};
    if (area.empty()) {
        return layer;
    }
    for (const Part& part : parts_of(content)) {
        if (part.group != nullptr) {
            draw_group(part, to_pixels, layer);
        } else {
            draw_shapes(part.content.shapes, to_pixels, layer);
        }
    }
    return layer;
}

} // namespace

Image render(const Scene& scene, const Viewport& viewport) {
    check(scene);
    check(viewport);
    check_widths(scene.shapes, viewport);
    const Layer layer = draw(Content::of(scene), viewport.transform, {.max = viewport.size});
    const Layer ribbons = draw_ribbons(
        scene.ribbons, {viewport.size, viewport.transform, viewport.camera ? viewport.camera : scene.camera});
    const glm::vec4 background = scene.background.premultiplied();
    Image image{viewport.size};
    Layer::for_each_row(layer.area(), [&](int y) {
        for (int x = 0; x < viewport.size.x; ++x) {
            const glm::vec4 color = over(layer.at({x, y}), over(ribbons.at({x, y}), background));
            image.at(x, y) = unpremultiplied(glm::max(color * 255.0F, 0.0F));
        }
    });
    return image;
}

} // namespace curvet::reference
