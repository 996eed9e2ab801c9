#include "curvet/validate/hard_cases.hpp"

#include "curvet/curves/catmull_rom.hpp"
#include "curvet/scene/fit.hpp"

namespace curvet {
namespace {

constexpr double side = 256;
constexpr Color ink{0.1F, 0.2F, 0.6F, 0.75F};

Path2 bezier(std::vector<Vec2> points) { return Path2{std::move(points)}; }
Path2 lines(const std::vector<Vec2>& points, bool closed = false) { return polyline(points, closed); }

Scene fitted(const Path2& path, const Stroke& stroke, const Affine& transform = {}, const Profile<Color>& color = ink) {
    Scene scene;
    scene.stroke(path, stroke, color).transform = transform;
    fit_canvas(scene, {.width = side, .height = side});
    return scene;
}

Scene zoomed(const Path2& path, const Stroke& stroke, Vec2 target, double zoom) {
    Scene scene{.size = Vec2{side},
                .view = Affine::translate(Vec2{side / 2}) * Affine::scale(zoom) * Affine::translate(-target)};
    scene.stroke(path, stroke, ink);
    return scene;
}

} // namespace

std::vector<NamedScene> hard_cases() {
    const Path2 cusp = bezier({{0, 0}, {100, 100}, {0, 100}, {100, 0}});
    const Path2 arch = bezier({{0, 0}, {0, 10}, {10, 10}, {10, 0}});
    const Path2 wave = bezier({{0, 0}, {70, 90}, {40, -80}, {110, 13}});
    const Path2 zigzag = lines({{0, 0}, {80, 11}, {3, 25}, {60, 70}, {62, 20}});
    const Path2 square = lines({{0, 0}, {50, 0}, {50, 50}, {0, 50}}, true);
    const Path2 knot = catmull_rom<Vec2>({{0, 0}, {90, 70}, {100, 5}, {10, 80}, {50, -20}}, {.closed = true});
    const Vec2 wave_edge = wave.segment(0)(0.3) + perpendicular(wave.segment(0).tangent(0.3)) * 5.0;
    const Stroke round{.width = 14, .cap = Cap::round, .join = Join::round};
    return {
        {"cusp", fitted(cusp, {.width = 30})},
        {"near cusp", fitted(bezier({{0, 0}, {100, 100}, {0.02, 100}, {100, 0.01}}), {.width = 30})},
        {"tiny loop", fitted(bezier({{0, 0}, {104, 100}, {-4, 100}, {100, 0}}), round)},
        {"retraced line", fitted(bezier({{0, 0}, {30, 12}, {-20, -8}, {10, 4}}), {.width = 18})},
        {"pause without reversal", fitted(bezier({{0, 0}, {10, 3}, {0, 0}, {10, 3}}), {.width = 40})},
        {"handles on their ends",
         fitted(bezier({{0, 0}, {0, 0}, {30, 40}, {90, 40}, {90, 40}, {90, 40}, {20, 70}}), {.width = 25})},
        {"hook at a butt end", fitted(bezier({{0, 0}, {60, 30}, {101, 2}, {100, 0}}), {.width = 36})},
        {"pen wider than the bend", fitted(arch, {.width = 20, .cap = Cap::round})},
        {"bow tie", fitted(bezier({{0, 0}, {4, 0}, {7, 2}, {8, 6}}), {.width = 120})},
        {"miters", fitted(zigzag, {.width = 9, .cap = Cap::square, .miter_limit = 7})},
        {"bevels", fitted(zigzag, {.width = 30, .join = Join::bevel})},
        {"legs shorter than the pen", fitted(lines({{0, 0}, {2, 0}, {1, 1}}), {.width = 100, .join = Join::round})},
        {"dot", fitted(lines({{3, 4}}), round)},
        {"dashes over a closure", fitted(square, {.width = 8, .dash = {35, 10}, .dash_offset = 12})},
        {"dots with square caps", fitted(wave, {.width = 7, .cap = Cap::square, .dash = {0, 13}})},
        {"self-crossing spline", fitted(knot, round)},
        {"thinner than a pixel", fitted(knot, {.width = 0.08})},
        {"hairline", fitted(knot, {.hairline = true}, Affine::scale({9, 2}))},
        {"sheared pen", fitted(zigzag, round, Affine::matrix({1, 0.2, 2.5, -0.3, 0, 0}))},
        {"varying width and colour", fitted(knot, {.width = {1, 22, 4, 12}}, {}, {ink, Color{0.9F, 0.3F, 0.1F, 0.9F}})},
        {"far from the origin", fitted(wave.mapped(Affine::translate({5e6, 4.9e6})), {.width = 6})},
        {"centre line at a zoom of a million", zoomed(wave, {.width = 4e-5}, wave.segment(0)(0.3), 1e6)},
        {"edge at a zoom of a million", zoomed(wave, {.width = 10}, wave_edge, 1e6)},
    };
}

} // namespace curvet
