#include "curvet/curves/arc_length.hpp"
#include "curvet/curves/distance_table.hpp"
#include "curvet/curves/even_distances.hpp"
#include "support/matchers.hpp"
#include "support/random_curves.hpp"
#include "support/true_measures.hpp"

#include <numbers>

namespace curvet::test {
namespace {

constexpr Cubic2 cusp{{{{0, 0}, {100, 100}, {0, 100}, {100, 0}}}};
constexpr double cusp_length = 100 * (2 * std::numbers::sqrt2 - 1);

TEST(ArcLength, HasWorkedValues) {
    EXPECT_NEAR(arc_length(cusp), cusp_length, 1e-10);
    EXPECT_TRUE(near(cusp(0.5), {50, 75}));
    EXPECT_NEAR(arc_length(Cubic2{{{{0, 0}, {30, 0}, {-20, 0}, {10, 0}}}}), 30, 1e-11);
    EXPECT_NEAR(arc_length(Cubic2{{{{0, 0}, {0, 10}, {10, 10}, {10, 0}}}}), 20, 1e-11);
    EXPECT_NEAR(arc_length(Cubic3::line({1, 1, 1}, {3, 4, 7})), 7, 1e-14);
    EXPECT_EQ(arc_length(Cubic2::line({7, -3}, {7, -3})), 0);
}

TEST(ArcLength, IsTheSameAtEveryScale) {
    for (int power = -10; power <= 10; ++power) {
        Cubic2 scaled = cusp;
        std::ranges::for_each(scaled.points, [&](Vec2& point) { point *= std::pow(10.0, power); });
        EXPECT_NEAR(arc_length(scaled) / std::pow(10.0, power), cusp_length, 1e-10);
    }
}

// The parabola (w u, u^2) comes as near to a cusp as w is small, and its length has a closed form.
TEST(ArcLength, MeetsItsAccuracyNearCusps) {
    Random random{6};
    for (int i = 0; i < 2000; ++i) {
        const double w = random.log_between(1e-9, 3);
        const double from = -random.between(0, 1);
        const double to = random.between(0, 1);
        const auto primitive = [&](double u) {
            return u * std::hypot(w, 2 * u) / 2 + w * w * std::asinh(2 * u / w) / 4;
        };
        const Cubic2 parabola =
            Cubic2::quadratic({w * from, from * from}, {w * (from + to) / 2, from * to}, {w * to, to * to});
        const double accuracy = random.log_between(1e-12, 1e-3);
        EXPECT_NEAR(arc_length(parabola, accuracy), primitive(to) - primitive(from),
                    accuracy * parabola.hodograph().longest_leg())
            << "w = " << w;
    }
}

TEST(ArcLengthTable, InvertsTheLength) {
    Random random{7};
    for (int i = 0; i < 200; ++i) {
        std::vector<Vec3> points(7);
        std::ranges::generate(points, [&] { return random.point<Vec3>(-9, 9); });
        points[1] = random.chance(0.3) ? points[0] : points[1];
        const Path3 path{points};
        const ArcLengthTable table{path};
        const double distance = random.between(0, table.length());
        const PathParameter place = table.parameter_at(distance);
        const double before = place.segment == 1 ? arc_length(path.segment(0)) : 0;
        EXPECT_NEAR(before + arc_length(path.segment(place.segment).between(0, place.t)), distance, 1e-10);
        EXPECT_NEAR(table.distance_at(place), distance, 1e-10);
    }
}

TEST(ArcLengthTable, StepsEvenlyToTheVeryEnd) {
    const Path2 line = polyline<Vec2>({{0, 0}, {0, 0}, {6, 8}});
    const ArcLengthTable table{line};
    for (const double distance : {-1.0, 0.0, 2.5, 5.0, 7.5, 10.0, 11.0}) {
        const PathParameter place = table.parameter_at(distance);
        EXPECT_TRUE(near(line.segment(place.segment)(place.t), Vec2{0.6, 0.8} * std::clamp(distance, 0.0, 10.0)));
    }
}

TEST(ArcLengthTable, FindsACusp) {
    const ArcLengthTable table{Path2{{cusp.points.begin(), cusp.points.end()}}};
    EXPECT_TRUE(near(cusp(table.parameter_at(cusp_length / 2).t), {50, 75}, 1e-9));
}

template <class V> class Lengths : public testing::Test {};
TYPED_TEST_SUITE(Lengths, Dimensions);

TYPED_TEST(Lengths, MeetTheirAccuracyBothWaysAtAnyScale) {
    Random random{21};
    for (int i = 0; i < 400; ++i) {
        const double scale = random.log_between(1e-28, 1e28);
        Cubic<TypeParam> cubic = awkward_cubic<TypeParam>(random);
        std::ranges::for_each(cubic.points, [&](TypeParam& point) { point *= scale; });
        const double length = true_length(cubic);
        const double accuracy = std::array{1e-3, 1e-6, 1e-9, 1e-12, 1e-14}.at(random.below(5));
        const double allowed = accuracy * cubic.hodograph().longest_leg();
        ASSERT_NEAR(arc_length(cubic, accuracy), length, allowed) << i;
        const double distance = random.between(0, length);
        ASSERT_NEAR(true_length(cubic, parameter_at_length(cubic, distance, accuracy)), distance, allowed) << i;
    }
}

TYPED_TEST(Lengths, AreLookedUpToTheirAccuracy) {
    Random random{22};
    for (int i = 0; i < 300; ++i) {
        std::vector<TypeParam> points;
        for (int segment = 0; segment < 3; ++segment) {
            const Cubic<TypeParam> cubic = awkward_cubic<TypeParam>(random);
            const TypeParam start = points.empty() ? cubic.points[0] : points.back();
            const double scale = random.chance(0.2) ? 0 : random.log_between(0.01, 1);
            const auto moved =
                path_of(cubic).mapped([&](TypeParam p) { return start + (p - cubic.points[0]) * scale; });
            append_segment(points, moved.segment(0));
        }
        const double accuracy = random.chance(0.5) ? 1e-6 : 1e-9;
        const DistanceTable table{Path<TypeParam>{points}, accuracy};
        const ArcLengthTable exact{table.path()};
        ASSERT_NEAR(table.length(), exact.length(), 1e-10);
        for (int k = 0; k < 200; ++k) {
            const double distance = exact.distance_at({random.below(3), random.between(0, 1)});
            const PathParameter place = table.parameter_at(distance);
            ASSERT_NEAR(exact.distance_at(place), distance,
                        accuracy * arc_length(table.path().segment(place.segment)) + 1e-12)
                << i;
        }
    }
}

TEST(ParameterAtLength, IsClampedToTheSegment) {
    EXPECT_EQ(parameter_at_length(cusp, -1), 0);
    EXPECT_EQ(parameter_at_length(cusp, 1e3), 1);
    EXPECT_TRUE(near(cusp(parameter_at_length(cusp, cusp_length / 2)), {50, 75}, 1e-9));
}

TEST(DistanceTable, OutlivesItsSourceAndClamps) {
    Path2 path = polyline<Vec2>({{0, 0}, {0, 0}, {6, 8}, {6, 8}});
    const DistanceTable table{path};
    path = polyline<Vec2>({{9, 9}});
    for (const double distance : {-1.0, 0.0, 5.0, 10.0, HUGE_VAL}) {
        EXPECT_TRUE(near(table.point_at(distance), Vec2{0.6, 0.8} * std::clamp(distance, 0.0, 10.0)));
        EXPECT_TRUE(near(table.tangent_at(distance), {0.6, 0.8}));
    }
    EXPECT_EQ(DistanceTable{path}.point_at(1), Vec2(9, 9));
}

TEST(EvenDistances, IncludeEachEndOnce) {
    const auto all = [](const EvenDistances& distances) {
        std::vector<double> values(distances.size());
        std::ranges::generate(values, [&, i = std::size_t{0}]() mutable { return distances[i++]; });
        return values;
    };
    EXPECT_THAT(all(EvenDistances::by_spacing(10, 2.5)), testing::ElementsAre(0, 2.5, 5, 7.5, 10));
    EXPECT_EQ(EvenDistances::by_spacing(10 + 1e-14, 2.5).size(), 5U);
    EXPECT_THAT(all(EvenDistances::by_spacing(10, 4)), testing::ElementsAre(0, 4, 8, 10));
    EXPECT_THAT(all(EvenDistances::by_spacing(10, 99)), testing::ElementsAre(0, 10));
    EXPECT_THAT(all(EvenDistances::by_spacing(0, 1)), testing::ElementsAre(0));
    EXPECT_THAT(all(EvenDistances::by_count(10, 3)), testing::ElementsAre(0, 5, 10));
    EXPECT_THROW(std::ignore = EvenDistances::by_spacing(10, 0), std::invalid_argument);
    EXPECT_THROW(std::ignore = EvenDistances::by_count(10, 1), std::invalid_argument);
}

} // namespace
} // namespace curvet::test
