#include "curvet/validate/hard_cases.hpp"

#include "curvet/curves/catmull_rom.hpp"
#include "curvet/curves/places.hpp"
#include "curvet/scene/fit.hpp"

#include <numbers>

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

Affine close_up(Vec2 target, double zoom) {
    return Affine::translate(Vec2{side / 2}) * Affine::scale(zoom) * Affine::translate(-target);
}

Scene zoomed(const Path2& path, const Stroke& stroke, Vec2 target, double zoom) {
    Scene scene{.size = Vec2{side}, .view = close_up(target, zoom)};
    scene.stroke(path, stroke, ink);
    return scene;
}

Scene filled_in(const std::vector<Path2>& contours, const Fill& fill = {.color = ink}, const Affine& view = {}) {
    Shape shape{.stroke = {.width = 0.0}, .fill = fill};
    for (const Path2& contour : contours) {
        shape.subpaths.push_back(contour.mapped(to_3d<Vec2>));
    }
    return {.size = Vec2{side}, .view = view, .shapes = {shape}};
}

/// The point at a share of a turn around the middle of the canvas.
Vec2 on_dial(double turn, double radius) {
    return Vec2{side / 2} + Affine::rotate(2 * std::numbers::pi * turn + 0.1)(Vec2{radius, 0});
}

/// Joins every `skip`th of `count` points on a circle.
Path2 star(int count, int skip) {
    std::vector<Vec2> points(static_cast<std::size_t>(count));
    std::ranges::generate(points, [&, i = 0]() mutable { return on_dial(1.0 * skip * i++ / count, 120); });
    return lines(points, true);
}

/// Wedges that meet in the middle, each taking `share` of its sector.
std::vector<Path2> wedges(int count, double share) {
    std::vector<Path2> contours;
    contours.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
        contours.push_back(lines({on_dial(0, 0), on_dial(1.0 * i / count, 120), on_dial((i + share) / count, 120)}));
    }
    return contours;
}

Path2 blob(Vec2 corner) {
    return catmull_rom<Vec2>({{20, 30}, {110, 12}, {150, 100}, {70, 150}, {12, 110}}, {.closed = true})
        .mapped(Affine::translate(corner));
}

Scene painted(const Paint& paint) { return filled_in({star(7, 2)}, {.paint = share(paint)}); }

/// A blob, and over it two shapes that overlap inside the group.
Scene layered(Group group) {
    Scene scene = filled_in({blob({0, 0})}, {.color = {0.9F, 0.7F, 0.2F, 0.9F}});
    scene.fill(blob({80, 70}), {.color = ink});
    scene.stroke(star(5, 2), {.width = 11}, Color{0.8F, 0.1F, 0.3F});
    group.first = 1;
    group.count = 2;
    scene.groups.push_back(std::move(group));
    return scene;
}

Scene filtered(std::vector<FilterStep> steps, const Affine& transform = {}) {
    return layered({.filter = share(Filter{std::move(steps), {Vec2{-side}, Vec2{2 * side}}, transform})});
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

std::vector<NamedScene> hard_fills() {
    const Fill even_odd{.color = ink, .rule = FillRule::evenodd};
    const Path2 left = blob({5.3, 20.6});
    const Path2 right = blob({80, 70});
    const Path2 cusp = bezier({{20, 30}, {230, 240}, {20, 240}, {230, 30}});
    const Path2 bow_tie = lines({{20, 30}, {236, 226}, {236, 30}, {20, 226}});
    const Affine far = Affine::translate({5e6, 4.9e6});
    const Ramp ramp{{{0, ink}, {0.5, {1, 0.8F, 0}}, {0.5, {0, 0.6F, 0.3F}}, {1, {1, 0, 0, 0.2F}}}, Spread::repeat};
    const auto art_of = [](const Scene& scene) { return share(Artwork{scene.shapes, scene.groups}); };
    const Paint stripes{LinearGradient{{40, 50}, {110, 83}, ramp}};
    Image checks{{2, 2}};
    checks.at(0, 0) = {255, 0, 0, 255};
    checks.at(1, 1) = {0, 90, 255, 128};
    return {
        {"overlapping contours", filled_in({left, right})},
        {"opposed contours", filled_in({left, reversed(right)})},
        {"one contour three times", filled_in({left, left, left})},
        {"coincident contours that cancel", filled_in({left, left, right}, even_odd)},
        {"abutting contours", filled_in(wedges(12, 1))},
        {"slivers", filled_in(wedges(40, 0.04))},
        {"nonzero star", filled_in({star(23, 11)})},
        {"even-odd star", filled_in({star(23, 11)}, even_odd)},
        {"filled bow tie", filled_in({bow_tie})},
        {"filled cusp", filled_in({cusp})},
        {"edges on pixel borders and centres",
         filled_in({rectangle({{16, 16}, {128, 128}}), rectangle({{100.5, 64.5}, {200.5, 220.5}})}, even_odd)},
        {"fill around the whole picture", filled_in({rectangle({Vec2{-1e7}, Vec2{1e7}}), left}, even_odd)},
        {"fill far from the origin", filled_in({left.mapped(far)}, {.color = ink}, far.inverse())},
        {"fill at a zoom of a million", filled_in({left}, {.color = ink}, close_up(left.segment(1)(0.3), 1e6))},
        {"crossing at a zoom of a million", filled_in({bow_tie}, even_odd, close_up({128, 128}, 1e6))},
        {"repeating gradient with a hard stop", painted(stripes)},
        {"cone gradient", painted({RadialGradient{{{40, 120}, 5}, {{140, 130}, 50}, {ramp.stops, Spread::reflect}}})},
        {"turned pattern",
         painted({Pattern{art_of(filled_in({left})), Vec2{40}, Affine::scale(0.2)}, Affine::rotate(0.4)})},
        {"enlarged image", painted({Bitmap{share(checks)}, Affine::rotate(0.1) * Affine::scale(120)})},
        {"group opacity", layered({.opacity = 0.5F})},
        {"two clips", layered({.masks = {clip(star(9, 4), FillRule::evenodd), clip(right)}})},
        {"luminance mask", layered({.masks = {{art_of(painted(stripes)), MaskKind::luminance}}})},
        {"multiply", layered({.blend = Blend::multiply})},
        {"faded hue blend", layered({.opacity = 0.8F, .blend = Blend::hue})},
        {"turned blur along one axis", filtered({{Blur{{6, 0}}}}, Affine::rotate(0.5))},
        {"drop shadow", filtered({{Blur{Vec2{3}}},
                                  {Offset{{6.5, 8}}, {1}},
                                  {Flood{}},
                                  {Composite::in, {3, 2}},
                                  {Composite::over, {0, 4}}})},
    };
}

} // namespace curvet
