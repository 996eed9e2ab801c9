#include "curvet/scene/fit.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace curvet {
namespace {

constexpr double longer_side = 1024;
constexpr double margin_share = 0.04;

/// Includes the tips of the path's miter joins.
void include_miters(Box2& box, const Path2& path, const Shape& shape) {
    Vec2 before{0.0};
    const std::size_t count = path.segment_count();
    for (std::size_t i = 0; i < (path.closed() ? 2 * count : count); ++i) {
        const Cubic2 segment = path.segment(i % count);
        if (segment.is_point()) {
            continue;
        }
        const Vec2 after = segment.tangent(0);
        const double half_turn_cosine = glm::length(before + after) / 2;
        if (before != Vec2{0.0} && before != after && half_turn_cosine * shape.stroke.miter_limit >= 1) {
            const double distance = shape.stroke.max_width() / 2 / half_turn_cosine;
            box.include(shape.transform(segment.points[0] + glm::normalize(before - after) * distance));
        }
        before = segment.tangent(1);
    }
}

} // namespace

Box2 bounds(const Shape& shape) {
    Box2 box;
    for (const Path3& path : shape.subpaths) {
        box.include(bounds(plan(path).mapped(shape.transform)));
    }
    return box;
}

Box2 ink_bounds(const Scene& scene) {
    Box2 box;
    for (const Shape& shape : scene.shapes) {
        const Stroke& stroke = shape.stroke;
        const double radius = stroke.hairline ? 0 : stroke.max_width() / 2;
        const double reach = radius * (stroke.cap == Cap::square ? std::numbers::sqrt2 : 1);
        box.include(bounds(shape).grown(shape.transform.disc_extent() * reach));
        if (stroke.join == Join::miter && radius > 0) {
            for (const Path3& path : shape.subpaths) {
                include_miters(box, plan(path), shape);
            }
        }
    }
    return box;
}

void fit_canvas(Scene& scene, const FitOptions& options) {
    Box2 box = ink_bounds(scene);
    if (box.empty()) {
        box.include(Vec2{0.0});
    }
    const double longest = largest_magnitude(box.size());
    const Vec2 extent = longest > 0 ? box.size() + 2 * margin_share * longest : Vec2{1.0};
    double scale = longer_side / largest_magnitude(extent);
    if (options.width || options.height) {
        scale = std::min(options.width.value_or(HUGE_VAL) / extent.x, options.height.value_or(HUGE_VAL) / extent.y);
    }
    const Vec2 natural = glm::max(glm::round(extent * scale), 1.0);
    scene.size = {options.width.value_or(natural.x), options.height.value_or(natural.y)};
    scene.view = Affine::translate(scene.size / 2.0) * Affine::scale({scale, options.y_up ? -scale : scale}) *
                 Affine::translate(-box.centre());
}

} // namespace curvet
