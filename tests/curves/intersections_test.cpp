#include "curvet/curves/catmull_rom.hpp"
#include "curvet/curves/clip.hpp"
#include "curvet/curves/intersections.hpp"
#include "support/matchers.hpp"
#include "support/random_curves.hpp"

namespace curvet::test {
namespace {

using testing::IsEmpty;
using testing::SizeIs;

constexpr Cubic2 arch{{{{0, 0}, {0, 10}, {10, 10}, {10, 0}}}};

Path2 line(Vec2 from, Vec2 to) { return polyline<Vec2>({from, to}); }

/// Closest together near joints, where the smallest loops are.
std::vector<Vec2> samples(const Path2& path) {
    std::vector<Vec2> points{path.control_points().front()};
    for (std::size_t i = 0; i < path.segment_count(); ++i) {
        for (int k = 1; k <= 301; ++k) {
            points.push_back(path.segment(i)(glm::smoothstep(0.0, 1.0, k / 301.0)));
        }
    }
    return points;
}

/// How often two fine polylines cross, or one crosses itself.
std::size_t count_crossings(const Path2& first, const Path2& second) {
    const std::vector<Vec2> a = samples(first);
    const std::vector<Vec2> b = samples(second);
    const auto straddles = [](Vec2 from, Vec2 to, Vec2 p, Vec2 q) {
        return cross(to - from, p - from) * cross(to - from, q - from) < 0;
    };
    std::size_t count = 0;
    for (std::size_t i = 1; i < a.size(); ++i) {
        for (std::size_t j = first == second ? i + 2 : 1; j < b.size(); ++j) {
            count += straddles(a[i - 1], a[i], b[j - 1], b[j]) && straddles(b[j - 1], b[j], a[i - 1], a[i]) ? 1U : 0U;
        }
    }
    return count;
}

TEST(Intersections, FindAllNineAtAnyScale) {
    for (const double scale : {1e-20, 1.0, 1e20}) {
        const Path2 a =
            Path2{{{-1, -1}, {9, -0.3}, {-9, 0.3}, {1, 1}}}.mapped([&](Vec2 p) { return p * Vec2{1, 0.9} * scale; });
        const Path2 b = a.mapped(perpendicular);
        const auto found = intersections(a, b);
        EXPECT_THAT(found, SizeIs(count_crossings(a.mapped([&](Vec2 p) { return p / scale; }),
                                                  b.mapped([&](Vec2 p) { return p / scale; }))));
        EXPECT_THAT(found, SizeIs(9));
        for (const auto& hit : found) {
            EXPECT_TRUE(near(point_at(a, hit.first), point_at(b, hit.second), 1e-13 * scale));
        }
    }
}

TEST(Intersections, AreThoseOfFinePolylines) {
    Random random{71};
    for (int i = 0; i < 40; ++i) {
        const Path2 a{random_points<Vec2>(random, 10), i % 2 == 0};
        const Path2 b = catmull_rom(random_points<Vec2>(random, 4), {.closed = i % 3 == 0});
        EXPECT_THAT(intersections(a, b), SizeIs(count_crossings(a, b))) << i;
        EXPECT_THAT(self_intersections(a), SizeIs(count_crossings(a, a))) << i;
        EXPECT_THAT(self_intersections(b), SizeIs(count_crossings(b, b))) << i;
    }
}

TEST(Intersections, CountATouchOrAJointOnce) {
    const auto touch = intersections(path_of(arch), line({-3, 7.5}, {20, 7.5}));
    ASSERT_THAT(touch, SizeIs(1));
    EXPECT_TRUE(near(touch[0].point, {5, 7.5}, 1e-4));
    EXPECT_FALSE(touch[0].overlap);
    EXPECT_THAT(intersections(path_of(arch), line({-3, 7.500001}, {20, 7.500001})), IsEmpty());
    EXPECT_THAT(intersections(path_of(arch), line({-3, 7.499999}, {20, 7.499999})), SizeIs(2));

    const Path2 loop = catmull_rom<Vec2>({{1, 0}, {0, 1}, {0, 1}, {-1, 0}, {0, -1}}, {.closed = true});
    EXPECT_THAT(intersections(loop, line({-2, 0}, {2, 0})), SizeIs(2));
    EXPECT_THAT(intersections(loop, line({-2, 1}, {3, 1})), SizeIs(1));
    EXPECT_THAT(intersections(loop, polyline<Vec2>({{1, 0}})), SizeIs(1));
    EXPECT_THAT(self_intersections(loop), IsEmpty());
    EXPECT_THAT(self_intersections(Path2{{{0, 0}, {100, 100}, {0, 100}, {100, 0}}}), IsEmpty());
    EXPECT_THAT(self_intersections(polyline<Vec2>({{0, 0}, {1, 1}, {1, -1}, {0, 0}, {-1, 1}, {-1, -1}}, true)),
                SizeIs(1));
}

TEST(Intersections, GiveTheEndsOfASharedStretch) {
    const auto shared = intersections(path_of(arch.between(0, 0.7)), path_of(arch.between(0.9, 0.2)));
    ASSERT_THAT(shared, SizeIs(2));
    EXPECT_TRUE(shared[0].overlap && shared[1].overlap);
    EXPECT_TRUE(near(shared[0].point, arch(0.2)));
    EXPECT_TRUE(near(shared[1].point, arch(0.7)));
    EXPECT_THAT(intersections(path_of(arch), path_of(arch)), SizeIs(2));
    const auto along = intersections(line({0, 0}, {6, 3}), Path2{{{2, 1}, {2, 1}, {4, 2}, {10, 5}}});
    ASSERT_THAT(along, SizeIs(2));
    EXPECT_TRUE(along[0].overlap);
    EXPECT_TRUE(near(along[1].point, {6, 3}));
}

TEST(Intersections, AreFoundOnAwkwardCubicsInSpace) {
    Random random{72};
    for (int i = 0; i < 300; ++i) {
        const Cubic3 a = awkward_cubic<Vec3>(random);
        const Cubic3 b = awkward_cubic<Vec3>(random);
        const Vec3 meeting = a(random.between(0, 1));
        const Vec3 shift = meeting - b(random.between(0, 1));
        const auto found = intersections(path_of(a), path_of(b).mapped([&](Vec3 p) { return p + shift; }));
        ASSERT_TRUE(std::ranges::any_of(found, [&](const auto& hit) {
            return glm::distance(hit.point, meeting) < 1e-6;
        })) << i;
        EXPECT_THAT(intersections(path_of(a), path_of(b)), IsEmpty());
    }
}

TEST(Clip, KeepsWhatIsBeyondTheNearPlane) {
    const Path3 path = polyline<Vec3>({{0, -1, -5}, {0, -1, 5}});
    const auto visible = clip(path, {{0, 0, -0.1}, {0, 0, -1}});
    ASSERT_THAT(visible, SizeIs(1));
    EXPECT_EQ(visible[0].from, PathParameter{});
    EXPECT_NEAR(visible[0].to.t, 0.49, 1e-15);
    EXPECT_TRUE(near(part(path, visible[0]).control_points().back(), {0, -1, -0.1}));
}

TEST(Clip, KeepsExactlyTheFront) {
    Random random{73};
    for (int i = 0; i < 200; ++i) {
        const Path3 path{random_points<Vec3>(random, 10), true};
        // Half of the planes go through a joint.
        const Plane<Vec3> plane{path.control_points().at(i % 2 == 0 ? 3 * random.below(4) : 1),
                                random.point<Vec3>(-1, 1)};
        const auto height = [&](PathParameter place) {
            return glm::dot(point_at(path, place) - plane.point, plane.normal);
        };
        const auto ranges = clip(path, plane);
        for (int k = 0; k < 50; ++k) {
            const PathParameter place = parameter_at_progress(path, random.between(0, 1));
            const auto holds = [&](const PathRange& range) { return range.from <= place && place <= range.to; };
            ASSERT_EQ(std::ranges::any_of(ranges, holds), height(place) > 0) << i;
        }
        const auto places = crossings(path, plane);
        EXPECT_EQ(places.size() % 2, 0U);
        EXPECT_TRUE(std::ranges::all_of(places, [&](PathParameter place) { return std::abs(height(place)) < 1e-12; }));
    }
}

} // namespace
} // namespace curvet::test
