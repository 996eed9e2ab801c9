#include "curvet/curves/box.hpp"
#include "curvet/curves/curvature.hpp"
#include "curvet/curves/hermite.hpp"
#include "support/matchers.hpp"
#include "support/random.hpp"

namespace curvet::test {
namespace {

Cubic3 random_cubic(Random& random) {
    return {
        {random.point<Vec3>(-9, 9), random.point<Vec3>(-9, 9), random.point<Vec3>(-9, 9), random.point<Vec3>(-9, 9)}};
}

TEST(Cubic, HasItsWorkedMidpoint) { EXPECT_TRUE(near(Cubic2{{{{0, 0}, {1, 3}, {3, 3}, {4, 0}}}}(0.5), {2, 2.25})); }

TEST(Cubic, AgreesWithTheBernsteinFormAndFiniteDifferences) {
    Random random{1};
    for (int i = 0; i < 500; ++i) {
        const Cubic3 cubic = random_cubic(random);
        const auto [a, b, c, d] = cubic.points;
        const double t = random.between(0, 1);
        const double s = 1 - t;
        EXPECT_TRUE(near(cubic(t), s * s * s * a + 3 * s * s * t * b + 3 * s * t * t * c + t * t * t * d));
        EXPECT_TRUE(near(cubic.derivative(t), (cubic(t + 1e-5) - cubic(t - 1e-5)) / 2e-5, 1e-7));
        EXPECT_TRUE(near(cubic.second_derivative(t), (cubic.derivative(t + 0.5) - cubic.derivative(t - 0.5)), 1e-11));
    }
}

TEST(Cubic, SplitsIntoTheSameCurve) {
    Random random{2};
    for (int i = 0; i < 500; ++i) {
        const Cubic3 cubic = random_cubic(random);
        const double cut = random.between(0, 1);
        const double t = random.between(0, 1);
        const auto [left, right] = cubic.split(cut);
        EXPECT_EQ(left.points[3], right.points[0]);
        EXPECT_TRUE(near(left(t), cubic(cut * t)));
        EXPECT_TRUE(near(right(t), cubic(lerp(cut, 1.0, t))));
    }
}

TEST(Cubic, RaisesAQuadraticExactly) { EXPECT_TRUE(near(Cubic2::quadratic({0, 0}, {3, 4}, {6, 0})(0.5), {3, 2})); }

TEST(Cubic, HasATangentWhereAHandleIsOnItsEnd) {
    EXPECT_TRUE(near(Cubic2{{{{0, 0}, {0, 0}, {30, 40}, {90, 40}}}}.tangent(0), {0.6, 0.8}));
    EXPECT_TRUE(near(Cubic2{{{{0, 0}, {3, 4}, {3, 4}, {3, 4}}}}.tangent(1), {0.6, 0.8}));
    EXPECT_EQ(Cubic2::line({7, -3}, {7, -3}).tangent(0.5), Vec2{0.0});
}

TEST(Cubic, TakesNoDirectionFromRounding) {
    const Vec2 start{5e6, 5e6};
    const Cubic2 cubic{{start, {start.x, std::nextafter(start.y, 0.0)}, start + Vec2{3, 4}, start + Vec2{9, 4}}};
    EXPECT_TRUE(near(cubic.tangent(0), {0.6, 0.8}, 1e-9));
}

TEST(Cubic, HasTightBounds) {
    Random random{3};
    for (int i = 0; i < 100; ++i) {
        const Cubic3 cubic = random_cubic(random);
        Box3 sampled;
        for (int k = 0; k <= 2000; ++k) {
            sampled.include(cubic(k / 2000.0));
        }
        EXPECT_TRUE(near(bounds(cubic).min, sampled.min, 1e-5));
        EXPECT_TRUE(near(bounds(cubic).max, sampled.max, 1e-5));
    }
}

TEST(MinRadius, HasWorkedValues) {
    EXPECT_NEAR(min_radius(Cubic2{{{{0, 0}, {0, 10}, {10, 10}, {10, 0}}}}), 3.75, 1e-12);
    EXPECT_EQ(min_radius(Cubic2{{{{0, 0}, {100, 100}, {0, 100}, {100, 0}}}}), 0);
    EXPECT_EQ(min_radius(Cubic2{{{{0, 0}, {30, 0}, {-20, 0}, {10, 0}}}}), 0);
    EXPECT_EQ(min_radius(Cubic2{{{{0, 0}, {0, 0}, {3, 7}, {3, 7}}}}), HUGE_VAL);
    EXPECT_EQ(min_radius(Cubic2::line({5e6, 0.1}, {5e6 + 0.7, 3.3})), HUGE_VAL);
}

TEST(MinRadius, IsTheLeastOfDenseSamples) {
    Random random{4};
    for (int i = 0; i < 100; ++i) {
        const Cubic3 cubic = random_cubic(random);
        double sampled = HUGE_VAL;
        for (int k = 0; k <= 5000; ++k) {
            sampled = std::min(sampled, 1 / glm::length(curvature_vector(cubic, k / 5000.0)));
        }
        EXPECT_NEAR(min_radius(cubic) / sampled, 1, 1e-3);
    }
}

TEST(Hermite, ConvertsTangentsToHandles) {
    const Cubic2 first = hermite<Vec2>({{1, 1}, {5, 3}}, {{3, 0}, {6, -3}}).segment(0);
    EXPECT_TRUE(near(first, {{{{1, 1}, {2, 1}, {3, 4}, {5, 3}}}}));
    const double u = 0.3;
    EXPECT_TRUE(near(first(u), {u * u * u + 3 * u + 1, -7 * u * u * u + 9 * u * u + 1}));

    const Cubic2 second = hermite<Vec2>({{0, 0}, {6, 0}}, {{0, 6}, {0, -6}}).segment(0);
    EXPECT_TRUE(near(second, {{{{0, 0}, {0, 2}, {6, 2}, {6, 0}}}}));
    EXPECT_TRUE(near(second(0.5), {3, 1.5}));
}

TEST(Hermite, ClosesWithItsFirstTangent) {
    const Path3 path = hermite<Vec3>({{0, 0, 0}, {4, 0, 1}}, {{0, 3, 3}, {0, -3, 0}}, true);
    ASSERT_EQ(path.segment_count(), 2U);
    EXPECT_TRUE(near(path.segment(1).derivative(1), {0, 3, 3}));
    EXPECT_THROW(static_cast<void>(hermite<Vec2>({{0, 0}, {1, 1}}, {{1, 0}})), std::invalid_argument);
}

TEST(Path, NeedsThreeNPlusOnePointsAndClosesWithALine) {
    EXPECT_THROW(Path2({{0, 0}, {1, 0}}), std::invalid_argument);
    EXPECT_THROW(Path2({}), std::invalid_argument);
    const Path2 path{{{0, 0}, {1, 1}, {2, 1}, {3, 0}}, true};
    ASSERT_EQ(path.segment_count(), 2U);
    EXPECT_EQ(path.segment(1), Cubic2::line({3, 0}, {0, 0}));
}

} // namespace
} // namespace curvet::test
