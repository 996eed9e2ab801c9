#include "curvet/scene/viewport.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace curvet {
namespace {

void check_picture_size(Vec2 size) {
    if (!(size.x > 0 && size.y > 0)) {
        throw InputError(fmt::format("a picture of {} x {} pixels is empty", size.x, size.y));
    }
    if (std::max(size.x, size.y) > max_picture_side || size.x * size.y > max_picture_pixels) {
        throw InputError(fmt::format("a picture of {:.0f} x {:.0f} pixels is too large: the limits are {} a side and "
                                     "{:.0f} in all",
                                     size.x, size.y, max_picture_side, max_picture_pixels));
    }
}

} // namespace

Viewport viewport_of(const Scene& scene, const SizeRequest& request) {
    if (!(scene.size.x > 0 && scene.size.y > 0)) {
        check_picture_size(scene.size);
    }
    const Vec2 wanted{request.width.value_or(0), request.height.value_or(0)};
    const Vec2 ratio = wanted / scene.size;
    double scale = 1;
    if (request.width && request.height) {
        scale = std::min(ratio.x, ratio.y);
    } else if (request.width || request.height) {
        scale = request.width ? ratio.x : ratio.y;
    }
    const Vec2 frame = (request.width && request.height ? wanted : scene.size * scale) * request.scale;
    scale *= request.scale;
    // Rounding in the scale must not add a row or column.
    const Vec2 pixels = glm::ceil(frame * (1 - 1e-9));
    check_picture_size(pixels);
    return {.size = pixels,
            .transform = Affine::translate((frame - scene.size * scale) / 2.0) * Affine::scale(scale) * scene.view};
}

void check(const Viewport& viewport) {
    check_picture_size(viewport.size);
    check(viewport.transform);
    if (viewport.camera) {
        check(*viewport.camera);
    }
}

void check_widths(std::span<const Shape> shapes, const Viewport& viewport) {
    constexpr double max_width_in_pixels = 1e13;
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        const Shape& shape = shapes[i];
        const double width =
            shape.stroke.max_width() * largest_magnitude((viewport.transform * shape.transform).disc_extent());
        if (width > max_width_in_pixels && !shape.stroke.hairline) {
            throw InputError(fmt::format("path {}: its stroke is {:.3g} pixels wide, and the limit is {:g}", i, width,
                                         max_width_in_pixels));
        }
    }
}

} // namespace curvet
