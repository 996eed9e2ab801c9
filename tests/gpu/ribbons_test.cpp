#include "curvet/curves/catmull_rom.hpp"
#include "curvet/reference/render.hpp"
#include "support/matchers.hpp"
#include "support/pictures.hpp"
#include "support/random.hpp"

#include <numbers>

namespace curvet::test {
namespace {

constexpr Color asphalt{0.3F, 0.3F, 0.33F};
constexpr Color grass{0.75F, 0.85F, 0.7F};

RibbonValue constant(double value) { return {value, value, value, value}; }

/// A banked ring of 24 pieces that rises and falls, with a verge, a lane that widens, and marks.
std::vector<Ribbon> ring(Vec3 centre, double radius, double rise, double bank) {
    constexpr int count = 24;
    std::vector<Vec3> points;
    std::vector<Vec3> sideways;
    for (int i = 0; i < count; ++i) {
        const double angle = 2 * std::numbers::pi * i / count;
        const Vec3 out{std::cos(angle), std::sin(angle), 0};
        points.push_back(centre + out * radius + Vec3{0, 0, rise * std::sin(2 * angle)});
        sideways.push_back(glm::normalize(Vec3{0, 0, -bank * (1 + out.x)} - out));
    }
    const Path3 spine = catmull_rom(points, {.alpha = 0, .closed = true});
    const Path3 across = catmull_rom(sideways, {.alpha = 0, .closed = true});
    std::vector<Ribbon> ribbons;
    for (std::size_t i = 0; i < count; ++i) {
        const double station = 9.0 * static_cast<double>(i);
        ribbons.push_back({.spine = spine.segment(i),
                           .across = across.segment(i),
                           .station = {station, station + 3, station + 6, station + 9},
                           .edge = constant(-4),
                           .lanes = {{{-3, -3, -2, -2}, {Color{0.6F, 0.6F, 0.6F}, Color{0.7F, 0.5F, 0.4F}}},
                                     {constant(4), {asphalt, asphalt}}},
                           .marks = {{.centre = constant(0), .width = 0.2, .dash = 3, .gap = 4},
                                     {.centre = constant(3.5), .width = 0.15, .color = {1, 0.8F, 0}}}});
    }
    return ribbons;
}

Scene two_rings(Random& random, Vec3 centre) {
    Scene scene{.size = {160, 120}, .background = grass};
    for (const Vec3 shift : {Vec3{0.0}, Vec3{random.point(-20, 20), random.chance(0.5) ? 0 : -6}}) {
        const std::vector<Ribbon> more =
            ring(centre + shift, random.between(25, 40), random.between(0, 3), random.between(0, 0.15));
        scene.ribbons.insert(scene.ribbons.end(), more.begin(), more.end());
    }
    return scene;
}

TEST(GpuRibbons, AgreeFromAboveAndThroughACamera) {
    Renderer renderer = validated_renderer();
    for (std::uint32_t seed = 0; seed < 20; ++seed) {
        Random random{seed};
        const Vec3 centre = seed % 2 == 0 ? Vec3{0.0} : Vec3{512'345.6, 5'401'234.5, 300};
        const Scene scene = two_rings(random, centre);
        const Cubic3 here = scene.ribbons.at(random.below(24)).spine;
        const Affine wide = lens(scene.size, 1);
        const Affine turned = Affine::rotate(random.between(0, 6)).about(scene.size / 2.0);
        Drawing drawing{renderer, scene};
        int number = 0;
        for (const Viewport& view : {
                 Viewport{scene.size, turned * zoom_on(centre, 1.3, scene.size)},
                 Viewport{scene.size, turned * zoom_on(here(0.5), random.log_between(5, 100), scene.size)},
                 Viewport{scene.size, wide, Camera{centre + Vec3{random.point(40, 70), 40}, centre}},
                 Viewport{scene.size, wide, Camera{here(0) + Vec3{0, 0, 1.5}, here(0) + here.tangent(0.5) * 30.0}},
             }) {
            EXPECT_TRUE(matches(drawing.render(view), reference::render(scene, view))) << seed << ", view " << number;
            ++number;
        }
    }
}

TEST(GpuRibbons, LeaveNoCrackAtAnyDistance) {
    Renderer renderer = validated_renderer();
    const Scene scene{.size = {96, 96}, .ribbons = ring({4e5, 5e6, 0}, 30, 2, 0.1)};
    Drawing drawing{renderer, scene};
    for (const Ribbon& ribbon : scene.ribbons) {
        const Vec3 joint = ribbon.spine.points[0];
        for (const double height : {0.3, 1.0, 4.0}) {
            const Camera camera{joint + Vec3{0.3, 0.1, 1} * height, joint};
            EXPECT_EQ(painted_area(drawing.render({scene.size, lens(scene.size, 0.7), camera})), 96 * 96) << height;
        }
    }
}

} // namespace
} // namespace curvet::test
