#include "curvet/scene/fit.hpp"
#include "curvet/scene/frame_timing.hpp"
#include "support/matchers.hpp"

namespace curvet::test {
namespace {

using testing::HasSubstr;

TEST(Profile, SpreadsItsValuesEvenly) {
    const Profile<double> widths{2, 10, 4};
    EXPECT_DOUBLE_EQ(widths.at(0.25, false), 6);
    EXPECT_DOUBLE_EQ(widths.at(1, false), 4);
    EXPECT_DOUBLE_EQ(widths.at(2.0 / 3, true), 4);
    EXPECT_DOUBLE_EQ(widths.at(1, true), 2);
    EXPECT_FALSE((Profile<double>{3, 3}.varies()));
}

TEST(Viewport, KeepsTheAspectRatio) {
    const Scene scene{.size = {30, 20}};
    EXPECT_EQ(viewport_of(scene, {.width = 100}).size, glm::ivec2(100, 67));
    EXPECT_EQ(viewport_of(scene, {.height = 10, .scale = 2}).size, glm::ivec2(30, 20));
    const Viewport boxed = viewport_of(scene, {.width = 60, .height = 60});
    EXPECT_EQ(boxed.size, glm::ivec2(60, 60));
    EXPECT_TRUE(near(boxed.transform(Vec2{30, 20}), {60, 50}));
    for (int width = 1; width < 2000; ++width) {
        ASSERT_EQ(viewport_of(Scene{.size = {0.7, 0.7}}, {.width = width}).size, glm::ivec2(width));
    }
}

TEST(Viewport, RefusesEmptyAndHugePictures) {
    EXPECT_THAT(complaint([] { return viewport_of({}); }), HasSubstr("is empty"));
    EXPECT_THAT(complaint([] { return viewport_of({.size = {60'000, 60'000}}); }), HasSubstr("too large"));
}

TEST(Fit, ShowsMiterTipsAtEveryScale) {
    for (const double scale : {1e-10, 1.0, 1e10}) {
        Scene scene;
        scene.stroke(polyline<Vec2>({{0, 0}, {100 * scale, 0}, {0, 10 * scale}}),
                     {.width = 8 * scale, .miter_limit = 21});
        EXPECT_NEAR(ink_bounds(scene).max.x / scale, 100 + 4 * std::sqrt(20.0748 * 20.0748 - 1), 1e-3);
        fit_canvas(scene);
        EXPECT_EQ(scene.size.x, 1024);
        EXPECT_TRUE((Box2{Vec2{30}, scene.size - 30.0}.contains(scene.view(ink_bounds(scene)))));
    }
}

TEST(Check, NamesThePathWithABadNumber) {
    Scene scene;
    scene.stroke(polyline<Vec2>({{0, 0}, {1, 1}}), {});
    scene.stroke(polyline<Vec2>({{0, 0}, {1, std::nan("")}}), {});
    EXPECT_THAT(complaint([&] { check(scene); }), HasSubstr("path 1: a coordinate is"));
    scene.shapes[0].stroke.dash = {1, -1};
    EXPECT_THAT(complaint([&] { check(scene); }), HasSubstr("path 0: a dash length is -1"));
}

TEST(FrameTimes, LeaveOutTheFirstFrame) {
    const FrameTimes even = summarise_frames({100, 4, 1, 3, 2});
    EXPECT_EQ(even.first, 100);
    EXPECT_EQ(even.median, 2.5);
    EXPECT_EQ(even.min, 1);
    EXPECT_EQ(summarise_frames({100, 9, 1, 3}).median, 3);
}

} // namespace
} // namespace curvet::test
