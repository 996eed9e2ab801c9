#include "support/random_scene.hpp"

#include "curvet/curves/catmull_rom.hpp"
#include "support/random.hpp"

#include <numbers>

namespace curvet::test {
namespace {

/// Some repeat an earlier point, exactly or nearly, which makes cusps, hooks and reversals.
std::vector<Vec2> random_points(Random& random, std::size_t count) {
    const double spread = random.chance(0.75) ? 50 : random.log_between(4, 50);
    const bool on_grid = random.chance(0.15);
    std::vector<Vec2> points;
    while (points.size() < count) {
        Vec2 point = on_grid ? glm::floor(random.point(-1, 2)) * spread : random.point(-spread, spread);
        if (!points.empty() && random.chance(0.15)) {
            point = random.chance(0.7) ? points.back() : points[random.below(points.size())];
            point += random.chance(0.5) ? Vec2{0.0} : random.point(-1, 1) * random.log_between(1e-4, 3);
        }
        points.push_back(point);
    }
    return points;
}

Path2 random_path(Random& random) {
    const bool closed = random.chance(0.25);
    switch (random.below(4)) {
    case 0:
        return polyline(random_points(random, 2 + random.below(6)), closed);
    case 1: {
        const CatmullRomOptions options{.alpha = 0.5 * static_cast<double>(random.below(3)),
                                        .ends = static_cast<EndRule>(random.below(3)),
                                        .closed = closed};
        return catmull_rom(random_points(random, 3 + random.below(5)), options);
    }
    case 2:
        return Path2{random_points(random, 7 + 3 * random.below(2)), closed};
    default:
        return Path2{random_points(random, 4), closed};
    }
}

Stroke random_stroke(Random& random) {
    const double width = random.log_between(0.2, 100);
    Stroke stroke{.width = width,
                  .cap = static_cast<Cap>(random.below(3)),
                  .join = static_cast<Join>(random.below(3)),
                  .miter_limit = random.log_between(1, 30),
                  .hairline = random.chance(0.03)};
    if (random.chance(0.12)) {
        stroke.width = {width * random.between(0, 1), width, random.chance(0.3) ? 0 : width * random.between(0, 1)};
    }
    if (random.chance(0.25)) {
        stroke.dash = {random.chance(0.15) ? 0 : random.log_between(1, 60), random.log_between(2, 40)};
        stroke.dash_offset = random.between(-50, 50);
    }
    return stroke;
}

Affine random_transform(Random& random) {
    if (random.chance(0.7)) {
        return {};
    }
    const Affine before = Affine::rotate(random.between(0, 2 * std::numbers::pi));
    const Vec2 scale{random.between(0.7, 1.5), random.log_between(0.05, 2) * (random.chance(0.5) ? 1 : -1)};
    return Affine::rotate(random.between(0, 2 * std::numbers::pi)) * Affine::scale(scale) * before;
}

} // namespace

Scene random_scene(std::uint32_t seed) {
    Random random{seed};
    Scene scene{.size = {128, 128}, .view = Affine::translate(random.point(63, 65))};
    const Path2 path = random_path(random);
    Shape& shape = scene.stroke(path, random_stroke(random));
    shape.transform = random_transform(random);
    return scene;
}

} // namespace curvet::test
