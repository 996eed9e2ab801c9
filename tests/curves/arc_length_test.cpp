#include "curvet/curves/arc_length.hpp"
#include "support/matchers.hpp"
#include "support/random.hpp"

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

} // namespace
} // namespace curvet::test
