// What a stroke is, from closed forms. Both renderers are held to these, so that they cannot be wrong together.
#include "curvet/reference/render.hpp"
#include "support/matchers.hpp"
#include "support/pictures.hpp"

#include <numbers>

namespace curvet::test {
namespace {

using std::numbers::pi;

enum class Backend : std::uint8_t { reference, gpu };

class StrokeDefinition : public testing::TestWithParam<Backend> {
protected:
    Image render(const Scene& scene) {
        if (GetParam() == Backend::reference) {
            return reference::render(scene);
        }
        return (renderer_ ? *renderer_ : renderer_.emplace(validated_renderer())).render(scene);
    }

    /// The pixel on `point`, at 100 pixels a unit.
    Rgba8 pixel_at(Vec2 point, const Path2& path, const Stroke& stroke, const Profile<Color>& color = black) {
        Scene scene{.size = {3, 3}, .view = zoom_on(point, 100, {3, 3})};
        scene.stroke(path, stroke, color);
        return render(scene).at(1, 1);
    }

    int alpha_at(Vec2 point, const Path2& path, const Stroke& stroke) { return pixel_at(point, path, stroke).a; }

    /// In the path's units, for a stroke within 60 units of the origin.
    double area(const Path2& path, const Stroke& stroke, const Affine& transform = {}) {
        Scene scene{.size = {512, 512}, .view = zoom_on({0.03, 0.07}, 4, {512, 512})};
        scene.stroke(path, stroke).transform = transform;
        return painted_area(render(scene)) / 16;
    }

private:
    std::optional<Renderer> renderer_;
};

Path2 lines(const std::vector<Vec2>& points, bool closed = false) { return polyline(points, closed); }
Path2 arch() { return Path2{{{0, 0}, {0, 10}, {10, 10}, {10, 0}}}; }
Path2 square() { return lines({{0, 0}, {20, 0}, {20, 20}, {0, 20}}, true); }

TEST_P(StrokeDefinition, CoversPixelsByTheirArea) {
    Scene scene{.size = {8, 4}};
    scene.stroke(lines({{1.25, 2}, {6.5, 2}}), {.width = 2.6});
    const Image image = render(scene);
    EXPECT_EQ(image.at(3, 1).a, 255);
    EXPECT_NEAR(image.at(3, 0).a, 0.3 * 255, 1);
    EXPECT_NEAR(image.at(1, 1).a, 0.75 * 255, 1);
    EXPECT_NEAR(image.at(6, 2).a, 0.5 * 255, 1);
    EXPECT_EQ(image.at(7, 2).a, 0);
}

TEST_P(StrokeDefinition, CapsAddTheirArea) {
    const Path2 line = lines({{0, 0}, {30, 40}});
    EXPECT_NEAR(area(line, {.width = 10}), 500, 0.1);
    EXPECT_NEAR(area(line, {.width = 10, .cap = Cap::square}), 600, 0.1);
    EXPECT_NEAR(area(line, {.width = 10, .cap = Cap::round}), 500 + 25 * pi, 0.1);
    EXPECT_EQ(area(line, {.width = 0.0, .cap = Cap::round}), 0);
}

TEST_P(StrokeDefinition, JoinsAddTheirArea) {
    EXPECT_NEAR(area(square(), {.width = 6}), 480, 0.1);
    EXPECT_NEAR(area(square(), {.width = 6, .join = Join::bevel}), 480 - 18, 0.1);
    EXPECT_NEAR(area(square(), {.width = 6, .join = Join::round}), 480 - 36 + 9 * pi, 0.1);
}

TEST_P(StrokeDefinition, AGentleCurveCoversLengthTimesWidth) {
    EXPECT_NEAR(area(arch(), {.width = 4}), 80, 0.05);
    EXPECT_NEAR(area(arch(), {.width = 0.05}), 1, 0.02);
    EXPECT_NEAR(area(arch(), {.width = 4}, Affine::matrix({3, 0.5, -1, 0.5, 0, 0})), 160, 0.4);
}

TEST_P(StrokeDefinition, APathOfNoLengthIsItsCaps) {
    EXPECT_NEAR(area(lines({{1, 2}}), {.width = 10, .cap = Cap::round}), 25 * pi, 0.1);
    EXPECT_NEAR(area(lines({{1, 2}}, true), {.width = 10, .cap = Cap::square}), 100, 0.1);
    EXPECT_EQ(area(lines({{1, 2}}), {.width = 10}), 0);
}

TEST_P(StrokeDefinition, KeepsItsWidthAtAnAcuteCorner) {
    const Path2 corner = lines({{0, 0}, {100, 0}, {0, 10}});
    EXPECT_EQ(alpha_at({90, -3.9}, corner, {.width = 8}), 255);
    EXPECT_EQ(alpha_at({90, -4.1}, corner, {.width = 8}), 0);
    EXPECT_EQ(alpha_at({150, -3}, corner, {.width = 8, .miter_limit = 20.07}), 0);
    EXPECT_EQ(alpha_at({150, -3}, corner, {.width = 8, .miter_limit = 20.08}), 255);
}

TEST_P(StrokeDefinition, ButtEndsAreSquareToTheTangent) {
    for (const double x : {-1.9, 1.9}) {
        EXPECT_EQ(alpha_at({x, 0.02}, arch(), {.width = 4}), 255);
        EXPECT_EQ(alpha_at({x, -0.02}, arch(), {.width = 4}), 0);
    }
}

TEST_P(StrokeDefinition, FollowsACurveThatStartsAtRest) {
    EXPECT_EQ(alpha_at({20, 42.5}, Path2{{{0, 0}, {0, 0}, {20, 80}, {100, 100}}}, {.width = 0.04}), 255);
}

TEST_P(StrokeDefinition, ShortLegsMakeNoSpikes) {
    const Path2 path = lines({{0, 0}, {2, 0}, {1, 1}});
    const Stroke stroke{.width = 100, .cap = Cap::round, .join = Join::round};
    for (int degrees = 0; degrees < 360; degrees += 15) {
        const Vec2 direction = Affine::rotate(degrees * pi / 180)(Vec2{1, 0});
        EXPECT_EQ(alpha_at(Vec2{1, 0} + direction * 49.9, path, stroke), 255);
        EXPECT_EQ(alpha_at(Vec2{1, 0} + direction * 51.1, path, stroke), 0);
    }
}

TEST_P(StrokeDefinition, APenWiderThanTheBendCoversAllWithinItsRadius) {
    Scene scene{.size = {128, 128}, .view = zoom_on({5, 4}, 4, {128, 128})};
    scene.stroke(arch(), {.width = 20, .cap = Cap::round});
    const Image image = render(scene);
    const Cubic2 curve = scene.view(arch().segment(0));
    for (int y = 0; y < 128; ++y) {
        for (int x = 0; x < 128; ++x) {
            double distance = HUGE_VAL;
            for (int k = 0; k <= 100; ++k) {
                distance = std::min(distance, glm::distance(curve(k / 100.0), Vec2{x, y} + 0.5));
            }
            if (std::abs(distance - 40) > 0.75) {
                ASSERT_EQ(image.at(x, y).a, distance < 40 ? 255 : 0) << x << ", " << y;
            }
        }
    }
}

TEST_P(StrokeDefinition, AReversalSweepsADiscButAPauseDoesNot) {
    EXPECT_EQ(alpha_at({50, 79.9}, Path2{{{0, 0}, {100, 100}, {0, 100}, {100, 0}}}, {.width = 10}), 255);
    EXPECT_EQ(alpha_at({50, 80.1}, Path2{{{0, 0}, {100, 100}, {0, 100}, {100, 0}}}, {.width = 10}), 0);
    EXPECT_NEAR(area(Path2{{{0, 0}, {3, 4}, {0, 0}, {3, 4}}}, {.width = 40}), 200, 0.2);
}

TEST_P(StrokeDefinition, CrossedNormalsSweepABowTie) {
    EXPECT_NEAR(area(Path2{{{0, 0}, {1e-6, 0}, {1e-6, 0}, {1e-6, 1e-6}}}, {.width = 40}), 200 * pi, 0.3);
}

TEST_P(StrokeDefinition, BlendsAPathOnceAndTwoPathsTwice) {
    const Color half{0, 0, 0, 0.5F};
    EXPECT_NEAR(pixel_at({19, 1}, lines({{0, 0}, {20, 0}, {20, 20}}), {.width = 6}, half).a, 127.5, 0.5);
    Scene scene{.size = {9, 9}, .background = white};
    scene.stroke(lines({{0, 4}, {9, 4}}), {.width = 4}, Color{1, 0, 0, 1});
    scene.stroke(lines({{4, 0}, {4, 9}}), {.width = 4}, Color{0, 0, 1, 0.6F});
    const Image image = render(scene);
    EXPECT_EQ(image.at(4, 4), Rgba8(102, 0, 153, 255));
    EXPECT_EQ(image.at(4, 0), Rgba8(102, 102, 255, 255));
    EXPECT_EQ(image.at(0, 0), Rgba8(255, 255, 255, 255));
}

TEST_P(StrokeDefinition, GivesStraightAlphaOverATranslucentBackground) {
    Scene scene{.size = {4, 4}, .background = {1, 0, 0, 0.4F}};
    scene.stroke(lines({{0, 1}, {4, 1}}), {.width = 2}, Color{0, 0, 1, 0.6F});
    const Image image = render(scene);
    EXPECT_EQ(image.at(1, 3), Rgba8(255, 0, 0, 102));
    EXPECT_TRUE(near(Vec3{image.at(1, 1)}, Vec3{0.16, 0, 0.6} / 0.76 * 255.0, 1.5));
    EXPECT_NEAR(image.at(1, 1).a, 0.76 * 255, 1);
}

TEST_P(StrokeDefinition, DashesByArcLength) {
    const Path2 line{{{0, 0}, {0, 0}, {1, 0}, {50, 0}}};
    const Stroke stroke{.width = 2, .dash = {10, 5, 2}, .dash_offset = -3};
    for (const auto& [x, alpha] :
         {std::pair{2.9, 0}, {3.1, 255}, {12.9, 255}, {13.1, 0}, {18.1, 255}, {20.1, 0}, {30.1, 255}}) {
        EXPECT_EQ(alpha_at({x, 0}, line, stroke), alpha) << x;
    }
    EXPECT_NEAR(area(line, {.width = 4, .cap = Cap::round, .dash = {0, 12}}), 5 * 4 * pi, 0.1);
    EXPECT_NEAR(area(line, {.width = 4, .dash = {0, 0}}), 200, 0.1);
}

TEST_P(StrokeDefinition, JoinsTheLastDashOfALoopToTheFirst) {
    EXPECT_EQ(alpha_at({-1, -1}, square(), {.width = 4, .dash = {25, 5}}), 255);
    EXPECT_EQ(alpha_at({-1, -1}, square(), {.width = 4, .dash = {15, 5}}), 0);
    EXPECT_EQ(alpha_at({-1, -1}, square(), {.width = 4, .dash = {500, 5}}), 255);
}

TEST_P(StrokeDefinition, ADashThatEndsOnACornerDoesNotTurnIt) {
    const Path2 corner = lines({{0.1, 0}, {0.4, 0}, {0.4, 0.3}});
    EXPECT_EQ(alpha_at({0.45, -0.05}, corner, {.width = 0.2, .dash = {0.1 + 0.2, 1}}), 0);
    EXPECT_EQ(alpha_at({0.45, -0.05}, corner, {.width = 0.2, .dash = {0.301, 1}}), 255);
}

TEST_P(StrokeDefinition, DashesFinerThanAPixelKeepTheirShareOfInk) {
    for (const double period : {0.1, 0.011, 0.0013}) {
        EXPECT_NEAR(area(lines({{0, 0}, {30, 40}}), {.width = 2, .dash = {0.25 * period, 0.75 * period}}), 25, 0.5)
            << period;
    }
}

TEST_P(StrokeDefinition, AnyDashOffsetIsAPhase) {
    for (const double offset : {0x1p90, -0x1p90}) {
        EXPECT_EQ(alpha_at({3.9, 0}, square(), {.dash = {4, 4}, .dash_offset = offset}), 255);
        EXPECT_EQ(alpha_at({4.1, 0}, square(), {.dash = {4, 4}, .dash_offset = offset}), 0);
    }
}

TEST_P(StrokeDefinition, RefusesWhatIsBeyondItsLimits) {
    EXPECT_THAT(complaint([&] { return area(arch(), {.width = 1e30}); }), testing::HasSubstr("pixels wide"));
    EXPECT_THAT(complaint([&] { return area(square(), {.dash = {1e-9, 1e-9}}); }), testing::HasSubstr("too fine"));
}

TEST_P(StrokeDefinition, AHairlineIsOnePixelWideUnderAnyTransform) {
    EXPECT_NEAR(area(lines({{0, 0}, {3, 0.4}}), {.hairline = true}, Affine::scale({10, 100})), (200 + pi / 4) / 16,
                0.03);
}

TEST_P(StrokeDefinition, WidthAndColourVaryAlongThePath) {
    const Path2 line = lines({{0, 0}, {40, 0}});
    EXPECT_NEAR(area(line, {.width = {0, 10, 2}}), 100 + 120, 0.2);
    const Rgba8 quarter = pixel_at({10, 0}, line, {}, {Color{1, 0, 0, 1}, Color{0, 0, 1, 1}});
    EXPECT_TRUE(near(Vec3{quarter}, Vec3{0.75, 0, 0.25} * 255.0, 1.5));
}

TEST_P(StrokeDefinition, TheEarlierColourShowsWhereAPathCrossesItself) {
    const Path2 loop = lines({{-10, 0}, {10, 0}, {0, 10}, {0, -10}});
    const Color red{1, 0, 0, 0.6F};
    const Color blue{0, 0, 1, 0.6F};
    EXPECT_EQ(pixel_at({0, 0}, loop, {}, {red, red, blue, blue}), Rgba8(255, 0, 0, 153));
}

INSTANTIATE_TEST_SUITE_P(Both, StrokeDefinition, testing::Values(Backend::reference, Backend::gpu),
                         [](const auto& test) { return test.param == Backend::gpu ? "gpu" : "reference"; });

} // namespace
} // namespace curvet::test
