#include "curvet/validate/hard_cases.hpp"

#include "curvet/curves/catmull_rom.hpp"
#include "curvet/scene/fit.hpp"
#include "curvet/scene/projection.hpp"

namespace curvet {
namespace {

constexpr Vec2 canvas{256.0};
constexpr Color asphalt{0.2F, 0.2F, 0.25F};
constexpr Color rust{0.7F, 0.3F, 0.2F};
constexpr Color verge{0.6F, 0.7F, 0.4F};

using Ribbons = std::vector<Ribbon>;

RibbonValue constant(double value) { return {value, value, value, value}; }

struct Course {
    Vec3 start{0.0};
    double heading = 0;
    double length = 100;
    double curvature = 0;
    double climb = 0;
    double bank = 0; ///< At the end, from none at the start.
    Color color = asphalt;
};

/// Two lanes of 4 and a verge of 1.5, with a dashed line and two solid ones, of which one hangs over the edge.
Ribbons road(const Course& course) {
    constexpr int pieces = 8;
    const double step = course.length / pieces;
    const auto across = [&](double s) {
        const double heading = course.heading + course.curvature * s;
        const double bank = course.bank * s / course.length;
        return Vec3{Vec2{-std::sin(heading), std::cos(heading)} * std::cos(bank), std::sin(bank)};
    };
    const auto tangent = [&](double s) {
        const double heading = course.heading + course.curvature * s;
        return Vec3{std::cos(heading), std::sin(heading), course.climb / course.length} * step;
    };
    const auto turn = [&](double s) { return (across(s + 1e-3) - across(s - 1e-3)) * (step / 2e-3); };
    Ribbons ribbons;
    Vec3 from = course.start;
    for (int i = 0; i < pieces; ++i) {
        const double s = i * step;
        const double end = (i + 1) * step;
        const Vec3 to = from + (tangent(s) + 4.0 * tangent(s + step / 2) + tangent(end)) / 6.0;
        ribbons.push_back(
            {.spine = Cubic3::hermite(from, tangent(s), to, tangent(end)),
             .across = Cubic3::hermite(across(s), turn(s), across(end), turn(end)),
             .station = {s, s + step / 3, end - step / 3, end},
             .edge = constant(-4),
             .lanes = {{constant(4), {course.color, course.color}}, {constant(5.5), {verge, verge}}},
             .marks = {{constant(0), 0.3, white, 3, 4, 0.7}, {constant(-4), 0.5, {1, 0.8F, 0}}, {constant(4), 0.2}}});
        from = to;
    }
    return ribbons;
}

Ribbons both(Ribbons first, const Ribbons& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Scene from_above(Ribbons ribbons) {
    Scene scene{.ribbons = std::move(ribbons)};
    fit_canvas(scene, {.width = canvas.x, .height = canvas.y, .y_up = true});
    return scene;
}

Scene seen(Ribbons ribbons, const Camera& camera) {
    return {.size = canvas, .view = lens(canvas, 0.9), .ribbons = std::move(ribbons), .camera = camera};
}

Scene helix_seen(const Camera& camera) {
    std::vector<Vec3> points;
    points.reserve(33);
    for (int i = 0; i <= 32; ++i) {
        points.emplace_back(10 * std::cos(i * 0.7), 10 * std::sin(i * 0.7), i * 0.5);
    }
    Scene space;
    space.stroke(catmull_rom(points), {.width = 7.0, .cap = Cap::round, .join = Join::round},
                 Color{0.1F, 0.2F, 0.6F, 0.75F});
    Scene scene = seen({}, camera);
    scene.shapes = project(space.shapes, {canvas, scene.view, camera});
    return scene;
}

} // namespace

std::vector<NamedScene> hard_ribbons() {
    constexpr Vec3 utm{691'234.56, 5'334'567.89, 512};
    const Ribbons level = road({.start = {-30, -3, 0}, .heading = 0.1, .length = 60});
    const Ribbons overpass = both(road({.start = {4, -30, 5}, .heading = 1.7, .length = 60, .color = rust}), level);
    const Ribbons junction =
        both(level, road({.start = {-20, -2, -0.2}, .length = 35, .curvature = 0.045, .climb = 0.4, .color = rust}));
    const Course banked{.length = 90, .curvature = 0.035, .climb = 6, .bank = -0.8};
    const Course far{.start = utm, .heading = 0.4, .length = 60, .curvature = 0.02, .climb = 3};
    return {
        {"overpass from above", from_above(overpass)},
        {"overpass", seen(overpass, {.eye = {-35, -30, 22}})},
        {"junction from above", from_above(junction)},
        {"junction", seen(junction, {.eye = {-30, -25, 15}})},
        {"banked bend from above", from_above(road(banked))},
        {"banked bend", seen(road(banked), {.eye = {-25, -20, 25}, .target = {15, 22, 0}})},
        {"folded inner edge", from_above(road({.length = 9, .curvature = 0.22}))},
        {"road cut by the near plane", seen(road(banked), {{5, -1, 5}, {20, 5, 0}, {0, 0, 1}, 8})},
        {"road from under the eye to the horizon",
         seen(road({.length = 3000, .curvature = 2e-4}), {.eye = {20, -2, 1.1}, .target = {50, -1, 0}})},
        {"UTM coordinates from above", from_above(road(far))},
        {"UTM coordinates", seen(road(far), {.eye = utm + Vec3{2, -1, 2}, .target = utm + Vec3{20, 13, 1}})},
        {"helix", helix_seen({.eye = {30, -25, 28}, .target = {0, 0, 8}})},
        {"helix through the near plane", helix_seen({.eye = {9, -1, 5}, .target = {0, 10, 7}})},
    };
}

} // namespace curvet
