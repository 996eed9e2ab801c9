#include "curvet/curves/basis.hpp"
#include "curvet/curves/bezier.hpp"
#include "curvet/curves/convex_hull.hpp"
#include "curvet/curves/places.hpp"
#include "support/matchers.hpp"
#include "support/random_curves.hpp"

#include <set>

namespace curvet::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::IsEmpty;

template <class V> class Beziers : public testing::Test {};
TYPED_TEST_SUITE(Beziers, Dimensions);

TEST(Bezier, ShowsEveryLevelOfItsConstruction) {
    const Bezier2 curve{{{0, 0}, {1, 3}, {3, 3}, {4, 0}}};
    const std::vector<std::vector<Vec2>> expected{
        curve.control_points(), {{0.5, 1.5}, {2, 3}, {3.5, 1.5}}, {{1.25, 2.25}, {2.75, 2.25}}, {{2, 2.25}}};
    EXPECT_EQ(curve.levels(0.5), expected);
    EXPECT_EQ(curve.derivative(0.5), Vec2(4.5, 0));
    EXPECT_THROW(Bezier2{std::vector<Vec2>{}}, std::invalid_argument);
}

TYPED_TEST(Beziers, KeepTheirIdentitiesAtEveryDegree) {
    Random random{41};
    for (std::size_t i = 0; i < 400; ++i) {
        const Bezier curve{random_points<TypeParam>(random, 1 + i % 20)};
        const double t = random.between(0, 1);
        const double u = random.between(0, 1);
        EXPECT_TRUE(near(curve(t), curve.bernstein_form(t)));
        EXPECT_TRUE(near(curve(t), curve.raised()(t)));
        EXPECT_EQ(curve.raised().degree(), curve.degree() + 1);
        EXPECT_TRUE(near(curve.derivative(t), curve.derivative()(t), 1e-11));
        EXPECT_TRUE(near(curve.derivative(t), (curve(t + 1e-6) - curve(t - 1e-6)) / 2e-6, 1e-6));
        const auto [before, after] = curve.split(t);
        EXPECT_TRUE(near(before(u), curve(t * u)));
        EXPECT_TRUE(near(after(u), curve(lerp(t, 1.0, u))));
    }
}

TYPED_TEST(Beziers, HaveTightBounds) {
    Random random{42};
    for (std::size_t i = 0; i < 40; ++i) {
        const Bezier curve{random_points<TypeParam>(random, 1 + i % 10)};
        Box<TypeParam> sampled;
        for (int k = 0; k <= 2000; ++k) {
            sampled.include(curve(k / 2000.0));
        }
        EXPECT_TRUE(bounds(curve).grown(TypeParam{1e-12}).contains(sampled));
        EXPECT_TRUE(sampled.grown(TypeParam{1e-4}).contains(bounds(curve)));
    }
}

TYPED_TEST(Beziers, MeasureAsTheCubicThatTheyWereRaisedFrom) {
    Random random{43};
    for (int i = 0; i < 100; ++i) {
        const auto cubic = random_cubic<TypeParam>(random);
        const auto curve = Bezier<TypeParam>::from(cubic).raised().raised();
        const double t = random.between(0, 1);
        EXPECT_NEAR(curvature(curve, t) / curvature(cubic, t), 1, 1e-9);
        EXPECT_TRUE(near(curve.tangent(t), cubic.tangent(t), 1e-11));
    }
}

TYPED_TEST(Beziers, BecomeCubicsWithinTheTolerance) {
    Random random{44};
    for (std::size_t degree = 1; degree < 10; ++degree) {
        const auto points = random_points<TypeParam>(random, 2 * degree + 1);
        const Bezier second{std::vector(points.begin() + static_cast<std::ptrdiff_t>(degree), points.end())};
        const Path<TypeParam> path = bezier_path(points, {.degree = degree, .tolerance = 1e-5});
        EXPECT_LT(path.segment_count(), 400U);
        for (int k = 0; k <= 500; ++k) {
            const TypeParam point = point_at(path, parameter_at_progress(path, 0.5 + k / 1000.0));
            ASSERT_TRUE(near(point, second(k / 500.0), degree > 3 ? 1e-5 : 1e-12));
        }
    }
    EXPECT_THROW(std::ignore = bezier_path(random_points<TypeParam>(random, 6), {.degree = 5, .tolerance = 1e-30}),
                 std::invalid_argument);
}

TEST(Bezier, TellsCuspsFromInflectionsAndPauses) {
    // A tilt and a shift leave nothing exactly zero.
    const auto tilted = [](const std::vector<Vec2>& points) {
        std::vector<Vec3> moved(points.size());
        std::ranges::transform(points, moved.begin(),
                               [](Vec2 p) { return Vec3{0.1, 0.7, 0.3} * p.x + Vec3{0.9, -0.2, 0.4} * p.y + 77.7; });
        return Bezier3{moved}.raised();
    };
    const std::vector<Vec2> cusp{{0, 0}, {100, 100}, {0, 100}, {100, 0}};
    EXPECT_THAT(cusps(Bezier2{cusp}), ElementsAre(DoubleNear(0.5, 1e-12)));
    EXPECT_THAT(cusps(tilted(cusp)), ElementsAre(DoubleNear(0.5, 1e-9)));
    EXPECT_THAT(inflections(tilted(cusp)), IsEmpty());
    EXPECT_TRUE(near(Bezier2{cusp}.tangent(0.5), {0, -1}));
    EXPECT_EQ(curvature(Bezier2{cusp}, 0.5), HUGE_VAL);

    const std::vector<Vec2> wave{{0, 0}, {1, 1}, {2, -1}, {3, 0}};
    EXPECT_THAT(inflections(tilted(wave)), ElementsAre(DoubleNear(0.5, 1e-9)));
    EXPECT_THAT(cusps(tilted(wave)), IsEmpty());
    EXPECT_THAT(inflections(Bezier3{{{0, 0, 0}, {1, 1, 0}, {2, -1, 0}, {3, 0, 1}}}), IsEmpty());
    EXPECT_THAT(inflections(Bezier2{{{0, 0}, {0, 0}, {20, 80}, {100, 100}}}), IsEmpty());

    const Bezier3 retracing = tilted({{0, 0}, {30, 0}, {-20, 0}, {10, 0}});
    EXPECT_THAT(cusps(retracing), ElementsAre(DoubleNear(0.25, 1e-9), DoubleNear(0.75, 1e-9)));
    EXPECT_THAT(inflections(retracing), IsEmpty());
    EXPECT_EQ(curvature(retracing, 0.25), 0);
    EXPECT_THAT(cusps(tilted({{0, 0}, {3, 4}, {0, 0}, {3, 4}})), IsEmpty());
}

TEST(Bezier, InflectsWhereverItsCurvatureChangesSign) {
    Random random{45};
    for (std::size_t i = 0; i < 60; ++i) {
        const Bezier2 curve{random_points<Vec2>(random, 3 + i % 6)};
        const Bezier2 velocity = curve.derivative();
        const auto turns_left = [&](double t) { return cross(velocity(t), velocity.derivative(t)) > 0; };
        std::vector<testing::Matcher<double>> expected;
        for (int k = 0; k < 2000; ++k) {
            if (turns_left(k / 2000.0) != turns_left((k + 1) / 2000.0)) {
                expected.push_back(DoubleNear(k / 2000.0, 1e-3));
            }
        }
        EXPECT_THAT(inflections(curve), testing::ElementsAreArray(expected)) << i;
    }
}

TEST(Curvature, HasTheSignOfTheTurn) {
    const Cubic2 arch{{{{0, 0}, {0, 10}, {10, 10}, {10, 0}}}};
    EXPECT_NEAR(signed_curvature(arch, 0.5), -1 / 3.75, 1e-14);
    EXPECT_NEAR(signed_curvature(reversed(path_of(arch)).segment(0), 0.5), 1 / 3.75, 1e-14);
    EXPECT_EQ(signed_curvature({{{{0, 0}, {0, 0}, {20, 80}, {100, 100}}}}, 0), -HUGE_VAL);
}

TYPED_TEST(Beziers, AreTheSameCurveInEveryBasis) {
    Random random{46};
    const std::array bases{bezier_basis(), hermite_basis(), cardinal_basis(), cardinal_basis(0.4), b_spline_basis()};
    const auto cubic = random_cubic<TypeParam>(random);
    const auto& [a, b, c, d] = cubic.points;
    for (const Basis& from : bases) {
        for (const Basis& to : bases) {
            const double t = random.between(0, 1);
            EXPECT_TRUE(
                near(evaluate(change_basis(cubic.points, from, to), to, t), evaluate(cubic.points, from, t), 1e-11));
        }
    }
    EXPECT_TRUE(near(evaluate(cubic.points, bezier_basis(), 0.3), cubic(0.3)));
    EXPECT_TRUE(near(to_cubic(cubic.points, hermite_basis()), Cubic<TypeParam>::hermite(a, b, c, d)));
    EXPECT_TRUE(near(to_cubic(cubic.points, cardinal_basis(0.4)),
                     Cubic<TypeParam>::hermite(b, (c - a) * 0.3, c, (d - b) * 0.3)));
    EXPECT_TRUE(near(to_cubic(cubic.points, b_spline_basis()),
                     {{(a + 4.0 * b + c) / 6.0, lerp(b, c, 1.0 / 3), lerp(b, c, 2.0 / 3), (b + 4.0 * c + d) / 6.0}}));
    EXPECT_THROW(std::ignore = change_basis(cubic.points, bezier_basis(), cardinal_basis(1)), std::invalid_argument);
}

TEST(Basis, DoesNotTakePointsForCoefficients) {
    const Controls<Vec2> values{{{0, 0}, {1, 0}, {2, 0}, {3, 0}}};
    EXPECT_EQ(evaluate(values, cardinal_basis(), 0.5).x, 1.5);
    EXPECT_EQ(evaluate(values, Basis{{0, 0, 0, 1}, {0, 0, 1, 0}, {0, 1, 0, 0}, {1, 0, 0, 0}}, 0.5).x, 4.25);
}

TEST(ConvexHull, IsTheCornersInThePlane) {
    using Points = std::vector<Vec2>;
    EXPECT_THAT(convex_hull(Points{{1, 1}, {0, 0}, {0, 2}, {1, 0}, {2, 2}, {2, 0}}), ElementsAre(1, 5, 4, 2));
    EXPECT_THAT(convex_hull(Points{{1, 1}, {3, 3}, {0, 0}}), ElementsAre(2, 1));
    EXPECT_THAT(convex_hull(Points{{1, 1}, {1, 1}}), testing::SizeIs(1));
}

TEST(ConvexHull, IsAClosedSurfaceAroundEveryPointInSpace) {
    Random random{47};
    for (std::size_t i = 0; i < 300; ++i) {
        std::vector<Vec3> points = random_points<Vec3>(random, 4 + i % 30);
        for (Vec3& point : points) {
            // A grid has many points in each plane.
            point = i % 3 == 0 ? glm::round(point / 7.0) * 0.1 : point;
            point.z = i % 5 == 0 ? point.x * 0.3 : point.z;
        }
        std::multiset<std::pair<std::size_t, std::size_t>> edges;
        for (const auto [a, b, c] : convex_hull(points)) {
            edges.insert({{a, b}, {b, c}, {c, a}});
            for (const Vec3 point : points) {
                ASSERT_LE(glm::dot(point - points[a], glm::cross(points[b] - points[a], points[c] - points[a])), 1e-11)
                    << i;
            }
        }
        ASSERT_FALSE(edges.empty());
        for (const auto& [from, to] : edges) {
            ASSERT_EQ(edges.count({from, to}), edges.count({to, from})) << i;
        }
    }
}

} // namespace
} // namespace curvet::test
