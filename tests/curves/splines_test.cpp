#include "curvet/curves/b_spline.hpp"
#include "curvet/curves/basis.hpp"
#include "curvet/curves/c2_spline.hpp"
#include "curvet/curves/catmull_rom.hpp"
#include "curvet/curves/chaikin.hpp"
#include "curvet/curves/continuity.hpp"
#include "curvet/curves/kochanek_bartels.hpp"
#include "curvet/curves/nearest.hpp"
#include "curvet/curves/timed_path.hpp"
#include "support/matchers.hpp"
#include "support/random_curves.hpp"

namespace curvet::test {
namespace {

template <class V> class Splines : public testing::Test {};
TYPED_TEST_SUITE(Splines, Dimensions);

auto all_at_least(Continuity continuity) {
    return testing::Each(testing::Field(&Joint::continuity, testing::Ge(continuity)));
}

TEST(HermiteKeys, ScaleTangentsByTheInterval) {
    const auto track = hermite_keys<Vec2>({{0, {0, 0}, {9, 9}, {1, 0}}, {4, {0, 0}, {-1, 0}, {0, 2}}, {5, {3, 3}}});
    EXPECT_TRUE(near(track(2), {1, 0}));
    EXPECT_TRUE(near(track.velocity(0), {1, 0}));
    EXPECT_TRUE(near(track.velocity(4), {0, 2}));
    EXPECT_EQ(track(-1), Vec2(0, 0));
    EXPECT_EQ(track(7), Vec2(3, 3));
    EXPECT_EQ(track.velocity(-1), Vec2(0, 0));
    EXPECT_THROW(std::ignore = hermite_keys<Vec2>({{1}, {1}}), std::invalid_argument);
    EXPECT_THROW(std::ignore = hermite_keys<Vec2>({{1}}), std::invalid_argument);
}

TYPED_TEST(Splines, KochanekBartelsWithTensionAloneIsCardinal) {
    Random random{51};
    for (int i = 0; i < 40; ++i) {
        const auto points = random_points<TypeParam>(random, 4 + random.below(4));
        const double tension = random.between(-1, 1);
        const auto ends = static_cast<EndRule>(i % 4);
        const bool closed = random.chance(0.3);
        const auto path = kochanek_bartels(points, {.shapes = {{tension}}, .ends = ends, .closed = closed});
        const auto cardinal = catmull_rom(points, {0, tension, ends, closed});
        ASSERT_EQ(path.segment_count(), cardinal.segment_count());
        for (std::size_t k = 0; k < path.segment_count(); ++k) {
            EXPECT_TRUE(near(path.segment(k), cardinal.segment(k)));
        }
    }
}

TEST(KochanekBartels, HasWorkedTangents) {
    const std::vector<Vec2> points{{0, 0}, {8, 0}, {8, 8}};
    const Path2 shaped = kochanek_bartels(points, {.shapes = {{}, {0.5, 0.5, -0.5}, {}}});
    EXPECT_TRUE(near(shaped.segment(0).derivative(1), {0.5, 4.5}));
    EXPECT_TRUE(near(shaped.segment(1).derivative(0), {1.5, 1.5}));
    const Path2 timed = kochanek_bartels(points, {.times = {0, 1, 4}});
    EXPECT_TRUE(near(timed.segment(0).derivative(1), {2, 2}));
    EXPECT_TRUE(near(TimedPath{timed, {0, 1, 4}}.velocity(1), {2, 2}));
    EXPECT_THROW(std::ignore = kochanek_bartels(points, {.shapes = {{}, {}}}), std::invalid_argument);
}

TYPED_TEST(Splines, C2PassesThroughItsPointsWithoutAJumpInCurvature) {
    Random random{52};
    for (std::size_t i = 0; i < 120; ++i) {
        auto points = random_points<TypeParam>(random, 3 + i % 9);
        points.insert(points.begin() + 1, i % 2, points[1]);
        const C2Options<TypeParam> options{.alpha = static_cast<double>(i % 3) / 2, .closed = random.chance(0.5)};
        const auto path = c2_spline(points, options);
        for (std::size_t k = 0; k < points.size(); ++k) {
            EXPECT_EQ(path.control_points().at(3 * k), points[k]);
        }
        EXPECT_THAT(joints(path), all_at_least(options.alpha == 0 ? Continuity::c2 : Continuity::g2));
        EXPECT_EQ(glm::length(path.segment(0).second_derivative(0)) < 1e-11, !options.closed);
    }
}

TEST(C2Spline, RebuildsACubicFromItsEndTangents) {
    const Cubic2 cubic{{{{0, 0}, {1, 3}, {3, 3}, {4, 0}}}};
    const Path2 path =
        c2_spline<Vec2>({cubic(0), cubic(1), cubic(2), cubic(3)}, {0, cubic.derivative(0), cubic.derivative(3)});
    EXPECT_TRUE(near(path.segment(1), cubic.between(1, 2)));
}

TYPED_TEST(Splines, BSplineIsC2AndFollowsItsBasis) {
    Random random{53};
    for (int i = 0; i < 40; ++i) {
        const auto points = random_points<TypeParam>(random, 6);
        const auto ends = static_cast<EndRule>(i % 4);
        EXPECT_THAT(joints(b_spline(points, {ends, i % 5 == 0})), all_at_least(Continuity::c2));
        EXPECT_TRUE(near(b_spline(points).segment(1),
                         to_cubic<TypeParam>({points[0], points[1], points[2], points[3]}, b_spline_basis())));
        EXPECT_EQ(b_spline(points).control_points().back(), points.back());
    }
}

TEST(Chaikin, CutsAQuarterFromEachSide) {
    const std::vector<Vec2> corner{{0, 0}, {4, 0}, {4, 8}};
    EXPECT_EQ(cut_corners(corner, 1), (std::vector<Vec2>{{0, 0}, {1, 0}, {3, 0}, {4, 2}, {4, 6}, {4, 8}}));
    EXPECT_EQ(cut_corners(corner, 1, true), (std::vector<Vec2>{{1, 0}, {3, 0}, {4, 2}, {4, 6}, {3, 6}, {1, 2}}));
    EXPECT_THROW(std::ignore = cut_corners(corner, 40), std::invalid_argument);
}

TYPED_TEST(Splines, ChaikinTendsToItsLimit) {
    Random random{54};
    for (const bool closed : {false, true}) {
        const auto points = random_points<TypeParam>(random, 6);
        const auto limit = chaikin(points, closed);
        EXPECT_THAT(joints(limit), all_at_least(Continuity::c1));
        for (const TypeParam point : cut_corners(points, 8, closed)) {
            ASSERT_LT(nearest(limit, point).distance, 10 * std::pow(4, -8));
        }
    }
}

TEST(EverySpline, TakesOneOrTwoPointsButNotNone) {
    using Points = std::vector<Vec2>;
    for (const bool closed : {false, true}) {
        const auto all = [&](const Points& points) {
            return std::array{kochanek_bartels(points, {.closed = closed}), b_spline(points, {.closed = closed}),
                              c2_spline(points, {.closed = closed}), chaikin(points, closed)};
        };
        for (const Path2& path : all({{7, -3}})) {
            EXPECT_THAT(path.control_points(), testing::Each(Vec2{7, -3}));
        }
        for (const Path2& path : all({{0, 0}, {8, 4}})) {
            EXPECT_LT(nearest(path, {4, 2}).distance, 1e-12);
            EXPECT_EQ(path.closed(), closed);
        }
    }
    EXPECT_THROW(std::ignore = kochanek_bartels(Points{}), std::invalid_argument);
    EXPECT_THROW(std::ignore = c2_spline(Points{}), std::invalid_argument);
    EXPECT_THROW(std::ignore = chaikin(Points{}, true), std::invalid_argument);
}

} // namespace
} // namespace curvet::test
