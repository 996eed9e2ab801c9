#include "curvet/scene/fit.hpp"

#include "curvet/scene/ink.hpp"
#include "curvet/scene/projection.hpp"
#include "curvet/scene/ribbon_strips.hpp"

#include <algorithm>
#include <cmath>

namespace curvet {
namespace {

constexpr double longer_side = 1024;
constexpr double margin_share = 0.04;

} // namespace

Box2 bounds(const Shape& shape) {
    Box2 box;
    for (const Path3& path : shape.subpaths) {
        box.include(bounds(plan(path).mapped(shape.transform)));
    }
    return box;
}

Box2 ink_bounds(const Scene& scene) {
    if (!scene.groups.empty()) {
        check(scene);
    }
    Box2 box = InkBounds{}.of(Content::of(scene));
    for (const Ribbon& ribbon : scene.ribbons) {
        for (const Vec3 point : outline_points(ribbon)) {
            if (const auto seen = scene.camera ? project(point, *scene.camera) : Vec2{point}) {
                box.include(*seen);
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
