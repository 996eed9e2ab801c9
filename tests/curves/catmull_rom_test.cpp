#include "curvet/curves/box.hpp"
#include "curvet/curves/catmull_rom.hpp"
#include "support/matchers.hpp"
#include "support/random.hpp"

namespace curvet::test {
namespace {

std::vector<Vec2> fixture() { return {{0, 0}, {9, 0}, {9, 16}, {34, 16}}; }

/// The Barry-Goldman pyramid, which defines the spline without tangents.
Vec3 pyramid(const std::vector<Vec3>& p, double alpha, double u) {
    std::array<double, 4> knots{};
    for (std::size_t i = 1; i < 4; ++i) {
        knots[i] = knots[i - 1] + std::pow(glm::distance(p[i], p[i - 1]), alpha);
    }
    const double t = lerp(knots[1], knots[2], u);
    const auto blend = [&](Vec3 a, Vec3 b, std::size_t from, std::size_t to) {
        return lerp(a, b, (t - knots[from]) / (knots[to] - knots[from]));
    };
    const Vec3 middle = blend(p[1], p[2], 1, 2);
    return blend(blend(blend(p[0], p[1], 0, 1), middle, 0, 2), blend(middle, blend(p[2], p[3], 2, 3), 1, 3), 1, 2);
}

TEST(CatmullRom, EqualsTheBarryGoldmanPyramid) {
    Random random{5};
    for (int i = 0; i < 500; ++i) {
        std::vector<Vec3> points(4);
        std::ranges::generate(points, [&] { return random.point<Vec3>(-9, 9); });
        const double alpha = random.between(0, 1);
        const double u = random.between(0, 1);
        const Path3 path = catmull_rom(points, {.alpha = alpha, .ends = EndRule::omit});
        ASSERT_EQ(path.segment_count(), 1U);
        EXPECT_TRUE(near(path.segment(0)(u), pyramid(points, alpha, u), 1e-11));
    }
}

TEST(CatmullRom, PassesThroughEveryPoint) {
    const Path2 path = catmull_rom(fixture());
    ASSERT_EQ(path.segment_count(), 3U);
    EXPECT_EQ(path.control_points().front(), fixture().front());
    EXPECT_EQ(path.control_points().back(), fixture().back());
    EXPECT_TRUE(near(path.segment(1), {{{{9, 0}, {79.0 / 7, 16.0 / 7}, {163.0 / 27, 352.0 / 27}, {9, 16}}}}));
}

TEST(CatmullRom, EndsAsThreeJsAndD3Do) {
    EXPECT_TRUE(near(catmull_rom(fixture()).segment(0)(0.5), {4.982143, -0.642857}, 1e-6));
    EXPECT_TRUE(near(catmull_rom(fixture(), {.ends = EndRule::zero}).segment(0)(0.5), {3.857143, -0.642857}, 1e-6));
    EXPECT_TRUE(near(catmull_rom(fixture()).segment(1)(0.5), {8.746032, 7.746032}, 1e-6));
}

TEST(CatmullRom, HasUniformHandlesWithoutAKink) {
    const Path2 path = catmull_rom<Vec2>({{0, 0}, {6, 0}, {6, 6}, {12, 6}}, {.alpha = 0, .ends = EndRule::repeat});
    EXPECT_TRUE(near(path.segment(0), {{{{0, 0}, {1, 0}, {5, -1}, {6, 0}}}}));
    EXPECT_TRUE(near(path.segment(1).points[1], {7, 1}));
}

TEST(CatmullRom, JoinsTwoPointsWithALine) {
    EXPECT_TRUE(near(catmull_rom<Vec2>({{0, 0}, {8, 4}}).segment(0)(0.25), {2, 1}));
    EXPECT_TRUE(catmull_rom<Vec2>({{8, 4}}).segment(0).is_point());
}

TEST(CatmullRom, GivesStraightLinesAtFullTension) {
    const std::vector<Vec2> points{{0, 0}, {8, 0}, {8, 8}, {0, 8}};
    EXPECT_TRUE(near(catmull_rom(points, {.alpha = 0, .tension = 1}).segment(1)(0.5), {8, 4}));
    EXPECT_TRUE(near(catmull_rom(points, {.alpha = 0}).segment(1)(0.5), {9, 4}));
}

TEST(CatmullRom, DoesNotOvershootUnevenSpacingWhenCentripetal) {
    const std::vector<Vec2> points{{0, 0}, {50, 0}, {51, 0}, {101, 0}};
    EXPECT_EQ(bounds(catmull_rom(points).segment(1)).min.x, 50);
    EXPECT_EQ(bounds(catmull_rom(points).segment(1)).max.x, 51);
    EXPECT_NEAR(bounds(catmull_rom(points, {.alpha = 0}).segment(1)).min.x, 48.4252, 1e-4);
    EXPECT_NEAR(bounds(catmull_rom(points, {.alpha = 0}).segment(1)).max.x, 52.5748, 1e-4);
}

TEST(CatmullRom, InterpolatesEvenValuesEvenly) {
    EXPECT_TRUE(near(catmull_rom<Vec2>({{0, 0}, {1, 0}, {2, 0}, {3, 0}}).segment(1)(0.5), {1.5, 0}));
}

TEST(CatmullRom, IsTheSameLoopFromAnyStart) {
    std::vector<Vec2> points = fixture();
    const Path2 loop = catmull_rom(points, {.closed = true});
    std::ranges::rotate(points, points.begin() + 1);
    const Path2 rotated = catmull_rom(points, {.closed = true});
    ASSERT_EQ(loop.segment_count(), 4U);
    for (std::size_t i = 0; i < 4; ++i) {
        EXPECT_TRUE(near(rotated.segment(i), loop.segment((i + 1) % 4)));
    }
}

TEST(CatmullRom, CountsARepeatedPointOnce) {
    for (const CatmullRomOptions options : {CatmullRomOptions{}, {.alpha = 0}, {.alpha = 1, .closed = true}}) {
        const Path2 clean = catmull_rom(fixture(), options);
        for (std::size_t repeated = 0; repeated < 4; ++repeated) {
            std::vector<Vec2> points = fixture();
            points.insert(points.begin() + static_cast<std::ptrdiff_t>(repeated), fixture()[repeated]);
            const Path2 path = catmull_rom(points, options);
            EXPECT_TRUE(path.segment(repeated).is_point());
            for (std::size_t i = 0; i < clean.segment_count(); ++i) {
                EXPECT_EQ(path.segment(i < repeated ? i : i + 1), clean.segment(i));
            }
        }
    }
}

TEST(CatmullRom, IsTheSameAtEveryScale) {
    const Path2 unit = catmull_rom(fixture());
    for (int power = -10; power <= 10; ++power) {
        const double scale = std::pow(10.0, power);
        std::vector<Vec2> points = fixture();
        std::ranges::for_each(points, [&](Vec2& point) { point *= scale; });
        const Path2 scaled = catmull_rom(points).mapped([&](Vec2 point) { return point / scale; });
        for (std::size_t i = 0; i < unit.segment_count(); ++i) {
            EXPECT_TRUE(near(scaled.segment(i), unit.segment(i))) << scale;
        }
    }
}

TEST(CatmullRom, RejectsWhatIsNotASpline) {
    EXPECT_THROW(static_cast<void>(catmull_rom<Vec2>({})), std::invalid_argument);
    EXPECT_THROW(static_cast<void>(catmull_rom(fixture(), {.alpha = 2})), std::invalid_argument);
    EXPECT_THROW(static_cast<void>(catmull_rom<Vec2>({{0, 0}, {1, 0}, {2, 1}}, {.ends = EndRule::omit})),
                 std::invalid_argument);
}

} // namespace
} // namespace curvet::test
