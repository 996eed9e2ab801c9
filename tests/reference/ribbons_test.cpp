#include "curvet/curves/places.hpp"
#include "curvet/formats/json/writer.hpp"
#include "curvet/formats/read_scene.hpp"
#include "curvet/formats/svg/writer.hpp"
#include "curvet/scene/fit.hpp"
#include "curvet/scene/projection.hpp"
#include "curvet/scene/ribbon_strips.hpp"
#include "curvet/validate/hard_cases.hpp"
#include "reference/closed_forms.hpp"
#include "support/pictures.hpp"
#include "support/random.hpp"

#include <numbers>

namespace curvet::test {
namespace {

/// One line in 64 of a row, and rounding to bytes.
constexpr double line_error = 1.0 / 64 + 1.0 / 255;

RibbonValue constant(double value) { return {value, value, value, value}; }

/// It runs along x, with t along y and x as its station.
Ribbon slab(const Box2& box, Color color, Vec2 heights = Vec2{0.0}) {
    return {.spine = Cubic3::line({box.min.x, 0, heights[0]}, {box.max.x, 0, heights[1]}),
            .across = Cubic3::line({0, 1, 0}, {0, 1, 0}),
            .station = {box.min.x, lerp(box.min.x, box.max.x, 1.0 / 3), lerp(box.min.x, box.max.x, 2.0 / 3), box.max.x},
            .edge = constant(box.min.y),
            .lanes = {{constant(box.max.y), {color, color}}}};
}

/// Looking down from a height of 10, at one pixel for each unit of the ground, with y up the picture.
Scene looking_down(std::vector<Ribbon> ribbons) {
    return {.size = {16, 16},
            .view = Affine::translate({8, 8}) * Affine::scale(10),
            .ribbons = std::move(ribbons),
            .camera = Camera{.eye = {8, 8, 10}, .target = {8, 8, 0}, .up = {0, 1, 0}}};
}

TEST(ReferenceRibbons, CoverTheirAreaWithNoSeamsBetweenPiecesOrLanes) {
    Scene scene{.size = {16, 16},
                .ribbons = {slab({{1.3, 2.6}, {7.4, 5.2}}, black), slab({{7.4, 2.6}, {14.1, 5.2}}, black)}};
    for (Ribbon& ribbon : scene.ribbons) {
        ribbon.lanes.push_back({constant(11.7), {black, black}});
    }
    EXPECT_TRUE(shows(scene, [](Vec2 at) { return ink(box_coverage({{1.3, 2.6}, {14.1, 11.7}}, at)); }, line_error));
}

TEST(ReferenceRibbons, DashesFollowTheStationAndAreCutAtTheEdge) {
    Scene scene{.size = {16, 8}, .background = black, .ribbons = {slab({{0, 0}, {16, 4.5}}, black)}};
    scene.ribbons[0].marks = {{constant(4), 3, white, 2.5, 3.25, -1}};
    EXPECT_TRUE(shows(scene, [](Vec2 at) {
        double covered = 0;
        for (const double start : {-1.0, 4.75, 10.5}) {
            covered += box_coverage({{start, 2.5}, {start + 2.5, 4.5}}, at);
        }
        return grey(covered);
    }));
    scene.ribbons[0].marks = {{constant(0), 99, white, 1e-9, 3e-9}};
    EXPECT_EQ(reference::render(scene).at(5, 2), Rgba8(64, 64, 64, 255));
}

TEST(ReferenceRibbons, LanesBlendTheirColours) {
    Scene scene{.size = {16, 4}, .ribbons = {slab({{0, 0}, {16, 4}}, black)}};
    scene.ribbons[0].lanes[0].colors[1] = white;
    EXPECT_TRUE(shows(scene, [](Vec2 at) { return grey(at.x / 16); }));
}

TEST(ReferenceRibbons, ASpinningLineSweepsTwoSectors) {
    Ribbon fan = slab({{0, -100}, {0, 100}}, black);
    fan.across = Cubic3::line({-0.5, 1, 0}, {0.5, 1, 0});
    const Scene scene{.size = {256, 256}, .view = Affine::translate({128.2, 127.7}), .ribbons = {fan}};
    EXPECT_NEAR(painted_area(reference::render(scene)), 2 * 100 * 100 / 2.0, 1);
}

TEST(ReferenceRibbons, TheLastShowsUntilAnotherIsHigherByTheOverlap) {
    const Box2 all{{0, 0}, {16, 16}};
    const auto split_at = [](double x) {
        return [x](Vec2 at) {
            const double share = box_coverage({{x, -1}, {99, 99}}, at);
            return glm::dvec4{share, 0, 1 - share, 1};
        };
    };
    // The ramp is 1 high at x = 6.4.
    EXPECT_TRUE(shows(Scene{.size = {16, 16}, .ribbons = {slab(all, red, {0, 2.5}), slab(all, blue)}}, split_at(6.4)));
    // The ground is at a depth of 10, and is hidden by what is nearer than 10 / 1.1.
    for (const double height : {0.90, 0.92}) {
        const Scene scene = looking_down({slab(all, red, Vec2{height}), slab(all, blue)});
        EXPECT_TRUE(shows(scene, split_at(height < 10 - 10 / 1.1 ? 99 : -1)));
    }
}

TEST(ReferenceRibbons, TheViewportsCameraTakesThePlaceOfTheScenes) {
    const Scene scene = looking_down({slab({{4, 6}, {9, 15}}, black)});
    EXPECT_TRUE(shows(scene, [](Vec2 at) { return ink(box_coverage({{4, 1}, {9, 10}}, at)); }));
    Viewport viewport = viewport_of(scene);
    viewport.camera = Camera{.eye = {8, 8, 20}, .target = {8, 8, 0}, .up = {0, 1, 0}};
    EXPECT_TRUE(
        shows(reference::render(scene, viewport), [](Vec2 at) { return ink(box_coverage({{6, 4.5}, {8.5, 9}}, at)); }));
}

TEST(ReferenceRibbons, ARoadAheadIsATrapeziumFromTheNearPlane) {
    constexpr double far_away = 5e6;
    const Scene scene{.size = {200, 200},
                      .view = lens({200, 200}, std::numbers::pi / 2),
                      .ribbons = {slab({{far_away - 50, -2}, {far_away + 50, 2}}, black)},
                      .camera = Camera{{far_away, 0, 2}, {far_away + 10, 0, 2}, {0, 0, 1}, 4}};
    // It is 200 / depth pixels below the horizon, and twice as wide.
    EXPECT_NEAR(painted_area(reference::render(scene)), 50 * 50 - 4 * 4, 0.5);
}

TEST(ReferenceRibbons, OnlyACameraShadesASlope) {
    Scene scene = looking_down({slab({{-8, -99}, {24, 99}}, {0.6F, 0.6F, 0.6F}, {3, -21})});
    // The normal is (0.6, 0, 0.8).
    const double light = 1 - 0.5 * (1 - (0.8 * 0.8 - 0.6 * 0.36) / 0.8);
    EXPECT_NEAR(reference::render(scene).at(4, 8).r, 255 * 0.6 * light, 0.5);
    scene.camera.reset();
    EXPECT_TRUE(shows(scene, grey(0.6)));
}

TEST(Ribbons, AreFittedAndSurviveTheSceneFile) {
    EXPECT_EQ(ink_bounds({.ribbons = {slab({{1, 2}, {3, 5}}, red)}}), (Box2{{1, 2}, {3, 5}}));
    for (const auto& [name, scene] : hard_ribbons()) {
        EXPECT_TRUE(parse_scene(format_scene_json(scene), {"saved.json"}) == scene) << name;
    }
}

TEST(Ribbons, BecomeFillsInSvgFromAboveAndAreRefusedThroughACamera) {
    for (const auto& [name, scene] : hard_ribbons()) {
        if (name == "overpass") {
            EXPECT_THAT(complaint([&] { return format_svg(scene); }), testing::HasSubstr("camera"));
        } else if (name == "overpass from above") {
            const Image picture = reference::render(parse_scene(format_svg(scene), {"saved.svg"}));
            const Image truth = reference::render(scene);
            EXPECT_NEAR(painted_area(picture) / painted_area(truth), 1, 0.01);
            EXPECT_EQ(picture.at(122, 122), truth.at(122, 122));
            EXPECT_GT(truth.at(122, 122).r, truth.at(122, 122).b) << "the rusty bridge is on top";
        }
    }
}

TEST(Ribbons, StripsHoldEachDashOnce) {
    Ribbon ribbon = slab({{0, -2}, {20, 2}}, black);
    ribbon.spine.points[1].z = 3;
    ribbon.marks = {{constant(2), 1, white, 3, 5, -1}};
    std::vector<std::pair<double, double>> dashes;
    for (const Strip& strip : strips_of(ribbon, 0.01)) {
        if (!strip.lane) {
            dashes.emplace_back(strip.rungs.front().station, strip.rungs.back().station);
            EXPECT_THAT(strip.rungs.front().offsets, testing::ElementsAre(1.5, 2));
        }
    }
    EXPECT_THAT(dashes, testing::ElementsAre(std::pair{0, 2}, std::pair{7, 10}, std::pair{15, 18}));
}

Viewport looking_north() { return {{800, 600}, lens({800, 600}, 1), Camera{{0, 0, 0}, {0, 1, 0}, {0, 0, 1}, 0.5}}; }

TEST(Projection, KeepsWithinItsToleranceOfTheTruth) {
    const Viewport ahead = looking_north();
    Random random{7};
    int compared = 0;
    for (int round = 0; round < 200; ++round) {
        std::vector<Vec3> points(4);
        std::ranges::generate(points, [&] { return random.point<Vec3>(-5, 5) + Vec3{0, 3, 0}; });
        // The width carries each joint's parameter through.
        const Shape shape{.subpaths = {Path3{points}}, .stroke = {.width = {0.0, 1.0}}};
        const double pen = ahead.transform.mean_scale();
        for (const Shape& flat : project(std::span{&shape, 1}, ahead, {.tolerance = 0.05, .pen = pen})) {
            const Path3& path = flat.subpaths.front();
            for (int i = 0; i <= 100; ++i) {
                const Vec3 point = shape.subpaths[0].segment(0)(flat.stroke.width.at(i / 100.0, false));
                ASSERT_GE(point.y, 0.5 - 1e-9);
                const Vec2 truth = Vec2{400, 300} + Vec2{point.x, -point.z} / point.y * (300 / std::tan(0.5));
                if (Box2{{0, 0}, {800, 600}}.contains({truth, truth})) {
                    const Vec2 drawn{point_at(path, parameter_at_progress(path, i / 100.0))};
                    ASSERT_TRUE(near(ahead.transform(drawn), truth, 0.05));
                    ++compared;
                }
            }
        }
    }
    EXPECT_GT(compared, 5000);
}

TEST(Projection, CutsLoopsAndFillsAtTheNearPlaneAndPutsNearShapesLast) {
    const Path3 floor = polyline<Vec3>({{-0.2, 4, -0.2}, {0.2, 4, -0.2}, {0.2, -1, -0.2}, {-0.2, -1, -0.2}}, true);
    const Path3 wall = polyline<Vec3>({{0, 9, 0}, {1, 9, 0}, {1, 9, 1}}, true);
    const std::vector<Shape> shapes{{.subpaths = {floor}, .color = red, .fill = Fill{}},
                                    {.subpaths = {wall}, .color = blue}};
    const std::vector<Shape> flat = project(shapes, looking_north());
    ASSERT_EQ(flat.size(), 3U);
    EXPECT_EQ(flat[0].color, blue);
    EXPECT_TRUE(flat[0].subpaths.at(0).closed());
    ASSERT_EQ(flat[2].subpaths.size(), 1U);
    EXPECT_TRUE(near(flat[2].subpaths[0].control_points().front(), {-0.4, 0.4, 0}, 1e-9));
    EXPECT_TRUE(near(flat[2].subpaths[0].control_points().back(), {0.4, 0.4, 0}, 1e-9));
    const Scene fill{.size = {100, 100}, .view = Affine::translate({50, 0}) * Affine::scale(100), .shapes = {flat[1]}};
    EXPECT_NEAR(painted_area(reference::render(fill)), 40 * 40 - 5 * 5, 0.5);
}

} // namespace
} // namespace curvet::test
