#include "curvet/curves/catmull_rom.hpp"
#include "curvet/road/distances.hpp"
#include "curvet/road/findings.hpp"
#include "curvet/road/measures.hpp"
#include "curvet/road/speed.hpp"
#include "curvet/road/surface.hpp"
#include "support/matchers.hpp"
#include "support/random.hpp"

#include <numbers>

namespace curvet::test {
namespace {

using std::numbers::pi;

double value_at(const RibbonValue& value, double u) {
    return Cubic2{{Vec2{value[0]}, Vec2{value[1]}, Vec2{value[2]}, Vec2{value[3]}}}(u).x;
}

Road with_lanes(std::vector<RoadSegment> segments, double left, double right) {
    return {.segments = std::move(segments), .sections = {{.left = {{.width = left}}, .right = {{.width = right}}}}};
}

/// A straight, a quarter turn to the left about (0, radius), and a straight.
Road corner(double radius, double left) {
    const double end = 30 + radius * pi / 2;
    return with_lanes({{0, 30, Clothoid{{-30, 0}}},
                       {30, end, Clothoid{{0, 0}, 0, 1 / radius}},
                       {end, end + 30, Clothoid{{radius, radius}, pi / 2}}},
                      left, 3);
}

std::vector<Ribbon> ribbons_of(const Road& road) { return road_surface(std::span{&road, 1}).ribbons; }

std::vector<RoadFinding> findings_of(const Road& road, const FindingOptions& options = {}) {
    return road_findings(std::span{&road, 1}, options);
}

void expect_joined(const Ribbon& before, const Ribbon& after) {
    EXPECT_EQ(before.spine.points[3], after.spine.points[0]);
    EXPECT_EQ(before.across.points[3], after.across.points[0]);
    EXPECT_EQ(before.edge[3], after.edge[0]);
    EXPECT_EQ(before.lanes.back().edge[3], after.lanes.back().edge[0]);
}

TEST(RoadProfile, PassesThroughValuesWithoutOvershooting) {
    const std::vector<double> stations{0, 1, 1, 30, 31, 50};
    const RoadProfile profile = RoadProfile::through(stations, std::vector<double>{0, 8, 8, 9, 0, 0});
    EXPECT_NEAR(profile(30), 9, 1e-12);
    for (int i = 0; i <= 500; ++i) {
        EXPECT_THAT(profile(i / 10.0), testing::AllOf(testing::Ge(-1e-12), testing::Le(9 + 1e-12)));
    }
    const RoadProfile other{{{10, {{1, 2, 3, 4}}}}};
    EXPECT_NEAR(profile.plus(other, -2)(30.5), profile(30.5) - 2 * other(30.5), 1e-9);
}

TEST(Road, SpiralFollowsFresnelsIntegrals) {
    const Road road{.segments = {{0, 300, Clothoid{.sharpness = pi / 1e4}}}};
    EXPECT_TRUE(near(road_at(road, 100).position, {77.98934003768228, 43.82591473903548, 0}, 1e-9));
    EXPECT_TRUE(near(road_at(road, 300).position, {60.57207892976856, 49.63129989673750, 0}, 1e-9));
}

TEST(Road, HelixStaysLevelAndHasItsOwnCurvature) {
    const Road road{.segments = {{0, 400, Clothoid{.curvature = 0.05}}}, .height = RoadProfile{{{0, {{0, 0.5}}}}}};
    EXPECT_EQ(road_at(road, 333).left.z, 0);
    EXPECT_NEAR(max_grade(road).value, 0.5, 1e-12);
    const RoadDistances distances{road};
    EXPECT_NEAR(distances.length(), 400 * std::sqrt(1.25), 1e-3);
    EXPECT_NEAR(distances.at(100).curvature, 0.05 / 1.25, 1e-12);
}

TEST(RoadSurface, IsWithinAMillimetreAndHasNoCracks) {
    Random random{7};
    for (int round = 0; round < 6; ++round) {
        std::vector<Vec3> points;
        RoadWidths widths;
        for (int i = 0; i < 9; ++i) {
            const double angle = 2 * pi * (i + random.between(-0.2, 0.2)) / 9;
            points.emplace_back(Vec2{5e5, 5.4e6} + random.between(90, 110) * Vec2{std::cos(angle), std::sin(angle)},
                                random.between(0, 9));
            widths.left.push_back(random.between(0, 6));
            widths.right.push_back(random.between(1, 6));
            widths.bank.push_back(random.between(-0.4, 0.4));
        }
        const Road road = road_along(catmull_rom(points, {.closed = true}), widths);
        const std::vector<Ribbon> ribbons = ribbons_of(road);
        for (std::size_t i = 0; i < ribbons.size(); ++i) {
            const Ribbon& ribbon = ribbons[i];
            expect_joined(ribbon, ribbons[(i + 1) % ribbons.size()]);
            EXPECT_LE(std::abs(signed_angle(Vec2{ribbon.across(0)}, Vec2{ribbon.across(1)})), 0.3);
            const double u = random.between(0, 1);
            const double station = value_at(ribbon.station, u);
            const RoadPoint point = road_at(road, station);
            const double edge = lane_edges(road, road.sections[0], station).front() - Marking{}.width / 2;
            EXPECT_TRUE(near(ribbon.spine(u) + ribbon.across(u) * value_at(ribbon.edge, u),
                             point.position + point.left * edge, 1e-3));
        }
    }
}

TEST(RoadSurface, MitresATightInnerEdge) {
    for (const Ribbon& ribbon : ribbons_of(corner(2, 6))) {
        const double station = value_at(ribbon.station, 0.5);
        const double reach = value_at(ribbon.lanes.back().edge, 0.5);
        // The mitre is the diagonal through the centre of the bend.
        const double to_mitre = std::min(2 + std::max({30 - station, station - 30 - pi, 0.0}), 6.0);
        EXPECT_NEAR(reach, to_mitre, 0.15) << station;
        EXPECT_TRUE(station < 30 || station > 30 + pi || reach <= 2) << station;
    }
}

TEST(RoadSurface, LeavesNoHoleBesideAWiggle) {
    Road road = with_lanes({{0, 20.1, Clothoid{}}}, 6, 6);
    for (const auto& [length, curvature] : {std::pair{0.002, 5.0}, {0.002, -5.0}, {20.0, 0.0}}) {
        const double start = road.plan_length();
        const RoadPoint end = road_at(road, start);
        road.segments.push_back(
            {start, start + length, Clothoid{Vec2{end.position}, signed_angle({1, 0}, Vec2{end.forward}), curvature}});
    }
    double cut_back = 0;
    for (const Ribbon& ribbon : ribbons_of(road)) {
        cut_back += (ribbon.station[3] - ribbon.station[0]) *
                    (12 - value_at(ribbon.lanes.back().edge, 0.5) + value_at(ribbon.edge, 0.5));
    }
    // The two sides of each 0.01 radian turn overlap in a triangle of 0.18 square metres.
    EXPECT_LT(cut_back, 0.4);
}

TEST(RoadSurface, RoundsACornerButLeavesAGap) {
    const auto bent = [](double gap) {
        return ribbons_of(with_lanes({{0, 20, Clothoid{}}, {20, 40, Clothoid{{20 + gap, 0}, pi / 2}}}, 3, 3));
    };
    const auto reaches_diagonal = [](const Ribbon& ribbon) {
        return std::abs(signed_angle(Vec2{ribbon.across(0.5)}, {-1, 1})) < 0.15 && ribbon.edge[0] == -3;
    };
    EXPECT_TRUE(std::ranges::any_of(bent(0), reaches_diagonal));
    EXPECT_FALSE(std::ranges::any_of(bent(1), reaches_diagonal));
}

TEST(RoadSurface, FitsWholeDashesOnALoop) {
    Road road = with_lanes({{0, 100, Clothoid{.curvature = 2 * pi / 100}}}, 3, 3);
    road.closed = true;
    road.sections[0].markings = {{.dash = 3, .gap = 6}};
    const RibbonMark mark = ribbons_of(road).front().marks.at(0);
    EXPECT_NEAR((mark.dash + mark.gap) * 11, 100, 1e-12);
}

TEST(RoadSurface, PaintsAJunctionsAsphaltOverItsVerges) {
    std::vector roads(2, with_lanes({{0, 10, Clothoid{}}}, 3, 3));
    roads[0].junction = roads[1].junction = "1";
    roads[1].sections[0].right[0].type = LaneType::sidewalk;
    const RoadSurface surface = road_surface(roads);
    EXPECT_THAT(surface.sources.front().lanes, testing::ElementsAre(LaneType::sidewalk, LaneType::driving));
    EXPECT_EQ(surface.sources.back().road, 0U);
}

TEST(RoadFindings, FoldOnlyOnTheInside) {
    EXPECT_TRUE(findings_of(corner(2, 1.99)).empty());
    const std::vector<RoadFinding> found = findings_of(corner(2, 3));
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0].kind, FlawKind::fold);
    EXPECT_NEAR(found[0].value, 1.5, 1e-9);
    EXPECT_NEAR(found[0].station, 30 + pi / 2, pi / 2 + 1e-9);
}

TEST(RoadFindings, GapAndKink) {
    const std::vector<RoadFinding> found =
        findings_of({.segments = {{0, 20, Clothoid{}}, {20, 40, Clothoid{{20, 0.002}, -0.01}}}});
    ASSERT_EQ(found.size(), 2U);
    EXPECT_THAT(found[0], testing::FieldsAre(FlawKind::gap, 0, 20, testing::DoubleNear(0.002, 1e-12), testing::_));
    EXPECT_THAT(found[1], testing::FieldsAre(FlawKind::kink, 0, 20, testing::DoubleNear(0.01, 1e-12), testing::_));
}

TEST(RoadFindings, CrossingUnlessThereIsRoomOrAJunction) {
    std::vector<Road> roads{{.segments = {{0, 100, Clothoid{}}}},
                            {.segments = {{0, 80, Clothoid{{40, -20}, pi / 2}}}, .height = 2}};
    EXPECT_THAT(road_findings(roads), testing::ElementsAre(testing::FieldsAre(
                                          FlawKind::crossing, 0, testing::DoubleNear(40, 1e-9), 2, testing::_)));
    EXPECT_TRUE(road_findings(roads, {.clearance = 1.9}).empty());
    roads[1].junction = "1";
    EXPECT_TRUE(road_findings(roads).empty());
    const std::vector<Road> sharing{{.segments = {{0, 100, Clothoid{.curvature = 0.01}}}},
                                    {.segments = {{0, 83, Clothoid{.curvature = 0.01}}}}};
    EXPECT_TRUE(road_findings(sharing).empty());
    const Path3 eight = catmull_rom<Vec3>({{0, 0, 0}, {50, 30, 0}, {50, 0, 0}, {0, 30, 0}}, {.closed = true});
    EXPECT_EQ(findings_of(road_along(eight)).size(), 1U);
}

TEST(RoadFindings, BendsByTheDesignTables) {
    EXPECT_NEAR(least_radius(100, 0.08), 393.7, 0.05);
    EXPECT_NEAR(safe_speed({.curvature = -1 / 393.7, .bank = std::atan(0.08)}), 100, 0.01);
    Road road = corner(400, 3);
    road.bank = -std::atan(0.08);
    EXPECT_TRUE(findings_of(road, {.design_speed = 100}).empty());
    road.bank = std::atan(0.08);
    const std::vector<RoadFinding> found = findings_of(road, {.design_speed = 100});
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0].kind, FlawKind::tight_bend);
}

} // namespace
} // namespace curvet::test
