#include "curvet/curves/arc_length.hpp"
#include "curvet/curves/catmull_rom.hpp"
#include "curvet/curves/flatten.hpp"
#include "curvet/curves/path_index.hpp"
#include "support/matchers.hpp"
#include "support/random_curves.hpp"
#include "support/true_measures.hpp"

namespace curvet::test {
namespace {

template <class V> class Distances : public testing::Test {};
TYPED_TEST_SUITE(Distances, Dimensions);

TEST(Nearest, LooksPastARepeatedPoint) {
    const Path2 path = polyline<Vec2>({{2, 2}, {2, 2}, {8, 2}});
    const Nearest found = nearest(path, {5, 6});
    EXPECT_TRUE(near(found.point, {5, 2}));
    EXPECT_NEAR(found.distance, 4, 1e-14);
    EXPECT_NEAR(ArcLengthTable{path}.distance_at(found.place), 3, 1e-14);
}

TEST(Nearest, IsExactNearAnEnd) {
    const Cubic2 line{{{{0, 0}, {1000, 0}, {2000, 0}, {3000, 0}}}};
    EXPECT_TRUE(near(nearest(line, {4, 3}).point, {4, 0}));
    EXPECT_NEAR(nearest(line, {4, 3}).distance, 3, 1e-14);
    EXPECT_EQ(nearest(line, {-2, 0}).point, Vec2(0, 0));
    EXPECT_EQ(nearest(line, {-2, 0}).distance, 2);
    EXPECT_TRUE(near(nearest(line, {1e-7, 500}).point, {1e-7, 0}));
}

TYPED_TEST(Distances, AreTheLeastOnAwkwardCubics) {
    Random random{61};
    for (int i = 0; i < 1500; ++i) {
        const auto cubic = awkward_cubic<TypeParam>(random);
        const double t = random.between(0, 1);
        // From a centre of curvature the distance is flat to the third order.
        const TypeParam bend = curvature_vector(cubic, t);
        const TypeParam centre = glm::length(bend) > 0.01 ? bend / glm::dot(bend, bend) : TypeParam{0.0};
        const TypeParam query =
            cubic(t) + (i % 3 == 0 ? centre : random.point<TypeParam>(-1, 1) * random.log_between(1e-6, 100));
        const Nearest found = nearest(cubic, query);
        EXPECT_EQ(found.point, cubic(found.place.t));
        ASSERT_LE(found.distance, glm::distance(cubic(true_nearest(cubic, query)), query) + 1e-9) << i;
    }
}

TYPED_TEST(Distances, AreTheSameWithAnIndexAndAtAnyScale) {
    Random random{62};
    const auto path = catmull_rom(random_points<TypeParam>(random, 200));
    const PathIndex index{path};
    for (int i = 0; i < 200; ++i) {
        const auto query = random.point<TypeParam>(-15, 15);
        const Nearest found = nearest(path, query);
        EXPECT_EQ(index.nearest(query).place, found.place);
        const double scale = random.log_between(1e-28, 1e28);
        const auto scaled = path.mapped([&](TypeParam point) { return point * scale; });
        EXPECT_TRUE(near(nearest(scaled, query * scale).point / scale, found.point, 1e-10));
    }
}

TEST(Flatten, FollowsACurveThatStartsAtRest) {
    const Path2 path{{{0, 0}, {0, 0}, {20, 80}, {100, 100}}};
    EXPECT_LE(nearest(polyline(flatten(path, 0.1)), {20, 42.5}).distance, 0.1);
    EXPECT_THROW(std::ignore = flatten(path, 0), std::invalid_argument);
}

TEST(Flatten, SpendsFewPoints) {
    const std::vector<Vec2> corners{{0, 0}, {5, 1}, {2, 7}, {0, 0}};
    EXPECT_EQ(flatten(polyline(corners, true), 1e-300), corners);
    // A chord of a unit circle that turns by a is a^2 / 8 from it, so a quarter takes at least 556.
    EXPECT_LT(flatten(Path2{{{1, 0}, {1, 0.5523}, {0.5523, 1}, {0, 1}}}, 1e-6).size(), 600U);
}

TYPED_TEST(Distances, FromAFlattenedCurveAreWithinTheTolerance) {
    Random random{63};
    for (int i = 0; i < 200; ++i) {
        const auto path = path_of(awkward_cubic<TypeParam>(random));
        const double tolerance = random.log_between(1e-3, 1);
        const PathIndex lines{polyline(flatten(path, tolerance))};
        for (int k = 0; k <= 100; ++k) {
            ASSERT_LE(lines.nearest(path.segment(0)(k / 100.0)).distance, tolerance) << i;
            ASSERT_LE(nearest(path, point_at(lines.path(), parameter_at_progress(lines.path(), k / 100.0))).distance,
                      tolerance);
        }
    }
}

} // namespace
} // namespace curvet::test
