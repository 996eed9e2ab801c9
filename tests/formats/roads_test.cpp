#include "curvet/formats/document.hpp"
#include "curvet/formats/json/writer.hpp"
#include "curvet/road/findings.hpp"
#include "curvet/road/measures.hpp"
#include "curvet/road/surface.hpp"
#include "support/matchers.hpp"
#include "support/random.hpp"

#include <fmt/format.h>

#include <numbers>

namespace curvet::test {
namespace {

using std::numbers::pi;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pointwise;

/// The length of a degree along the equator.
constexpr double degree = 6378137 * pi / 180;
constexpr std::string_view one_lane = R"(<lanes><laneSection s="0"><right><lane id="-1" type="driving">
    <width a="3"/></lane></right></laneSection></lanes>)";

Document read(std::string_view text, std::string* warnings = nullptr) {
    const auto warn = [&](const std::string& message) {
        ASSERT_NE(warnings, nullptr) << message;
        *warnings += message;
    };
    return parse_document(text, {"in", {.on_warning = warn}});
}

std::string map_of(std::string_view geometry, double length, std::string_view rest = one_lane) {
    return fmt::format(R"(<OpenDRIVE><road id="r"><planView><geometry s="0" x="0" y="0" hdg="0" length="{}">{}
        </geometry></planView>{}</road></OpenDRIVE>)",
                       length, geometry, rest);
}

Road map_road(std::string_view geometry, double length, std::string_view rest = one_lane) {
    return read(map_of(geometry, length, rest)).roads.at(0);
}

std::string track_of(const std::vector<Vec3>& points) {
    std::string text = R"(<gpx xmlns="http://www.topografix.com/GPX/1/1"><trk><trkseg>)";
    for (const Vec3 point : points) {
        text += fmt::format(R"(<trkpt lon="{}" lat="{}"><ele>{}</ele></trkpt>)", point.x / degree, point.y / degree,
                            point.z);
    }
    return text + "</trkseg></trk></gpx>";
}

TEST(RoadCsv, FindsWidthsAndBankByName) {
    for (const std::string_view text :
         {"# x_m,y_m,w_tr_right_m,w_tr_left_m,banking_rad\n0,0,2,5,0.7853981633974483\n9,0,2,5,0",
          "Left,Right,Bank (deg),X,Y\n5,2,45,0,0\n5,2,0,9,0",
          "x,y,leftWidth,rightWidth,bank %,tyre_width\n0,0,5,2,100,1\n9,0,5,2,0,1"}) {
        const Road road = read(text).roads.at(0);
        EXPECT_THAT(lane_edges(road, road.sections.at(0), 4), ElementsAre(-2, 0, 5)) << text;
        EXPECT_TRUE(near(road_at(road, 0).left, glm::normalize(Vec3{0, 1, 1}))) << text;
    }
    const Road whole = read("x,y,width\n0,0,7\n9,0,7").roads.at(0);
    EXPECT_THAT(lane_edges(whole, whole.sections.at(0), 4), ElementsAre(-3.5, 0, 3.5));
    EXPECT_TRUE(read("x,y,z,w,line_width\n0,0,0,1,1\n9,0,0,1,1").roads.at(0).sections.empty());
}

TEST(RoadCsv, DropsNearRepeatsAndScalesTheEdgeLines) {
    const Document document = read("x,y,width\n0,0,0.8\n20,0,0.8\n20,0.001,0.8\n40,0,0.8\n");
    EXPECT_TRUE(road_findings(document.roads).empty());
    EXPECT_EQ(document.roads.at(0).sections.at(0).left.at(0).markings.at(0).width, 0.025);
}

TEST(Traces, AreTrueToLengthInEveryFormat) {
    for (
        const std::string_view text : {
            "lat_acc,Latitude,Longitude\n1,0,10\n2,0,10.01\n",
            R"({"type": "LineString", "coordinates": [[10, 0], [10, 0], [10.01, 0]]})",
            R"({"type": "MultiLineString", "coordinates": [[[179.995, 0], [180, 0]], [[-180, 0], [-179.995, 0]]]})",
            R"({"type": "FeatureCollection", "crs": {"properties": {"name": "urn:ogc:def:crs:EPSG::3857"}}, "features": [
                 {"type": "Feature", "geometry": null},
                 {"type": "Feature", "geometry": {"type": "LineString", "coordinates": [[0, 0], [1113.194908, 0]]}}]})",
            R"(<!-- <svg> --><gpx><wpt lat="5" lon="5"/><rte><rtept lat="0" lon="1"/><rtept lat="0" lon="1.01"/></rte></gpx>)",
        }) {
        const Document document = read(text);
        ASSERT_EQ(document.roads.size(), 1U) << text;
        EXPECT_TRUE(near(road_at(document.roads[0], 1e9).position, {degree / 100, 0, 0}, 1e-5)) << text;
    }
    // A hundredth of a degree north at 60 degrees, on WGS 84.
    EXPECT_NEAR(read("lat,lon\n59.995,8\n60.005,8").roads.at(0).plan_length(), 1114.12, 0.01);
}

TEST(Traces, ShareAnOriginAndCloseOnTheirFirstPoint) {
    const std::string_view ring = R"({"type": "Polygon", "coordinates": [[[1, 0], [1.01, 0], [1, 0.01], [1, 0]]]})";
    const Road road = parse_document(ring, {"in.json"}, GeoPoint{0, 0}).roads.at(0);
    EXPECT_TRUE(near(road_at(road, 0).position, {degree, 0, 0}, 1e-6));
    EXPECT_TRUE(road.closed);
    EXPECT_EQ(road.segments.size(), 3U);
}

TEST(Traces, KeepSegmentsApartAndATripOnce) {
    const std::string_view text = R"(<gpx><rte><rtept lat="0" lon="0"/><rtept lat="0" lon="0.01"/></rte>
        <trk><name>Walk</name><trkseg/>
        <trkseg><trkpt lat="0" lon="0"/><trkpt lat="0" lon="0.01"><ele>70</ele></trkpt></trkseg>
        <trkseg><trkpt lat="0" lon="0.02"/><trkpt lat="0" lon="0.03"/></trkseg></trk></gpx>)";
    std::string warnings;
    const Document document = read(text, &warnings);
    ASSERT_EQ(document.roads.size(), 2U);
    EXPECT_EQ(document.roads[1].name, "Walk");
    EXPECT_EQ(road_at(document.roads[0], 0).position.z, 70);
    EXPECT_THAT(warnings, HasSubstr("in:1: left out a trip"));
}

TEST(Traces, LoseTheJitterOfAStopAndOfHeights) {
    Random random{3};
    std::vector<Vec3> points;
    for (int step = 0; step <= 100; ++step) {
        points.emplace_back(step * 5.0, 0, step * 0.25 + random.between(-2, 2));
        for (int i = 0; i < (step == 50 ? 200 : 0); ++i) {
            points.push_back(Vec3{250, 0, 12.5} + random.point<Vec3>(-3, 3));
        }
    }
    const Road road = read(track_of(points)).roads.at(0);
    EXPECT_NEAR(road.plan_length(), 500, 5);
    EXPECT_NEAR(max_grade(road).value, 0.08, 0.06);
}

TEST(Traces, KeepTheirGradeThroughAHairpin) {
    const Road road = read(track_of({{0, 0, 0}, {100, 0, 10}, {200, 0, 20}, {100, 3, 30}, {0, 6, 40}})).roads.at(0);
    EXPECT_LT(max_grade(road).value, 0.15);
}

TEST(OpenDrive, EndsEachGeometryWhereItShould) {
    const auto end_of = [](std::string_view geometry, double length) {
        return Vec2{road_at(map_road(geometry, length), length).position};
    };
    EXPECT_TRUE(near(end_of(R"(<arc curvature="-0.1"/>)", 5 * pi), {10, -10}, 1e-9));
    EXPECT_TRUE(near(end_of(R"(<spiral curvStart="0.1" curvEnd="0.1"/>)", 5 * pi), {10, 10}, 1e-9));
    const double parabola = 10 * (std::sqrt(5.0) / 2 + std::asinh(2.0) / 4);
    EXPECT_TRUE(near(end_of(R"(<poly3 a="0" b="0" c="0.1" d="0"/>)", parabola), {10, 10}, 1e-9));
    EXPECT_TRUE(near(end_of(R"(<paramPoly3 aU="1" bU="10" cV="10"/>)", parabola), {11, 10}, 1e-9));
    // The parameter is not the distance, even where it has that range.
    const Road uneven = map_road(R"(<paramPoly3 pRange="arcLength" bU="0.5" cU="0.05"/>)", 10);
    EXPECT_TRUE(near(road_at(uneven, 5).position, {5, 0, 0}, 1e-9));
}

TEST(OpenDrive, TurnsTheMapAndThenShiftsIt) {
    std::string text = map_of("<line/>", 10);
    text.insert(text.find("<road"), R"(<header><offset x="5e5" y="4e6" z="7" hdg="1.5707963267948966"/></header>)");
    EXPECT_TRUE(near(road_at(read(text).roads.at(0), 10).position, {5e5, 4e6 + 10, 7}, 1e-9));
}

TEST(OpenDrive, AddsUpWidthsAndBordersFromTheOffset) {
    const Road road = map_road("<line/>", 100, R"(<lanes><laneOffset s="0" a="1"/>
        <laneSection s="0"><right><lane id="-1"><width a="3"/><border a="-9"/></lane></right></laneSection>
        <laneSection s="50"><left><lane id="2"><width a="2"/></lane>
          <lane id="1"><width a="3"/><width sOffset="10" a="3" b="0.1"/></lane></left>
          <right><lane id="-1"><border a="-2"/></lane><lane id="-2"><border a="-4" b="-0.1"/></lane></right>
        </laneSection></lanes>)");
    EXPECT_THAT(lane_edges(road, *section_at(road, 9), 9), ElementsAre(-2, 1));
    EXPECT_THAT(lane_edges(road, *section_at(road, 70), 70), Pointwise(DoubleNear(1e-12), {-6.0, -2.0, 1.0, 5.0, 7.0}));
}

TEST(OpenDrive, TrustsTheOrderOfRecordsOverTheirRounding) {
    const Road road = map_road("<line/>", 100,
                               fmt::format(R"(<elevationProfile><elevation s="50" a="9"/>
        <elevation s="10.00000000001" a="1"/><elevation s="10" a="2"/></elevationProfile>{})",
                                           one_lane));
    EXPECT_EQ(road.height(20), 2);
    EXPECT_EQ(road.height(60), 9);
}

TEST(OpenDrive, DrawsARoadThatIsOnlyAMark) {
    const Road road = map_road("<line/>", 4, R"(<lanes><laneSection><center><lane id="0">
        <roadMark type="solid" width="0.5"/></lane></center></laneSection></lanes>)");
    const Ribbon ribbon = road_surface(std::span{&road, 1}).ribbons.at(0);
    EXPECT_EQ(ribbon.edge[0], -0.25);
    EXPECT_EQ(ribbon.lanes.back().edge[0], 0.25);
}

TEST(OpenDrive, BanksAllButLevelLanes) {
    const auto outer_edge = [](std::string_view lateral, bool level) {
        const Road road = map_road("<line/>", 10,
                                   fmt::format(R"(<lateralProfile>{}</lateralProfile><lanes><laneSection s="0"><left>
            <lane id="1"><width a="4"/></lane><lane id="2" level="{}"><width a="2"/></lane></left></laneSection></lanes>)",
                                               lateral, level));
        const Ribbon ribbon = road_surface(std::span{&road, 1}).ribbons.back();
        return ribbon.spine(0.5) + ribbon.across(0.5) * ribbon.lanes.back().edge[0];
    };
    const std::string_view bank = R"(<superelevation s="0" a="0.5"/>)";
    EXPECT_TRUE(near(outer_edge(bank, false), {5, 6 * std::cos(0.5), 6 * std::sin(0.5)}, 1e-5));
    EXPECT_TRUE(near(outer_edge(bank, true), {5, 4 * std::cos(0.5) + 2, 4 * std::sin(0.5)}, 1e-5));
    EXPECT_TRUE(near(outer_edge(R"(<crossfall side="both" s="0" a="0.1"/>)", false), {5, 6, -6 * std::tan(0.1)}, 1e-5));
    EXPECT_TRUE(near(outer_edge(R"(<shape s="0" t="0" a="1" c="-0.01"/>)", false), {5, 6, 0.64}, 1e-5));
}

TEST(OpenDrive, ReadsMarks) {
    const Road road = map_road("<line/>", 100, R"(<lanes><laneSection s="0">
        <left><lane id="1"><width a="3"/><roadMark type="solid broken"/></lane></left>
        <center><lane id="0"><roadMark type="solid broken" weight="bold"/></lane></center>
        <right><lane id="-1"><width a="3"/><roadMark type="solid"><type><line length="0" space="0"/></type></roadMark>
          <roadMark sOffset="10" type="custom"><explicit><line sOffset="2" length="5"/></explicit></roadMark>
          <roadMark sOffset="31" type="broken"><type><line length="4" space="8"/></type></roadMark></lane></right>
        </laneSection><laneSection s="50"><right><lane id="-1"><width a="3"/>
          <roadMark type="broken"><type><line length="4" space="8"/></type></roadMark></lane></right></laneSection></lanes>)");
    const LaneSection& first = road.sections.at(0);
    EXPECT_THAT(first.left.at(0).markings, ElementsAre(Marking{0, 50, -0.12}, Marking{0, 50, 0.12, 0.12, white, 3, 6}));
    EXPECT_THAT(first.markings, ElementsAre(Marking{0, 50, 0.25, 0.25}, Marking{0, 50, -0.25, 0.25, white, 3, 6}));
    EXPECT_THAT(first.right.at(0).markings,
                ElementsAre(Marking{0, 10}, Marking{12, 17}, Marking{31, 50, 0, 0.12, white, 4, 8, 31}));
    EXPECT_EQ(road.sections.at(1).right.at(0).markings.at(0).dash_start, 31);
}

TEST(OpenDrive, DrawsAnImperfectMapAndSaysWhatIsWrong) {
    std::string warnings;
    const Document document = read(R"(<OpenDRIVE><road id="a" length="21" junction="9"><planView>
        <geometry s="0" x="0" y="0" hdg="0" length="10"><line/></geometry>
        <geometry s="10.5" x="10" y="0" hdg="0" length="10"><line/></geometry></planView></road>
        <road id="b"/></OpenDRIVE>)",
                                   &warnings);
    EXPECT_EQ(plan_of(document).shapes.size(), 1U);
    for (const char* flaw : {"in:3: road 'a': a geometry has s = 10.5", "declares 21", "no lanes", "no junction '9'",
                             "in:4: road 'b': left out"}) {
        EXPECT_THAT(warnings, HasSubstr(flaw));
    }
}

TEST(OpenDrive, FindsLinkedLanesThatMiss) {
    Document document = read_document(CURVET_SOURCE_DIR "/assets/junction.xodr");
    EXPECT_TRUE(road_findings(document.roads).empty());
    document.roads.at(2).sections.at(0).left.at(0).width = 3.25;
    const auto miss =
        testing::FieldsAre(FlawKind::lane_gap, testing::_, 0, DoubleNear(0.25, 1e-5), HasSubstr("road 3"));
    EXPECT_THAT(road_findings(document.roads), ElementsAre(miss, miss));
}

TEST(RoadFiles, NameTheLineAndTheCause) {
    for (const auto& [text, message] : std::initializer_list<std::pair<std::string, std::string_view>>{
             {map_of("\n<arc curvature='tight'/>", 5), "in:2: curvature is 'tight', which is not a number"},
             {map_of("<circle/>", 5), "in:1: a geometry must hold"},
             {map_of("<arc curvature='1e9'/>", 5), "may turn by at most"},
             {"<OpenDRIVE/>", "no roads"},
             {"<OpenDRIVE>\n<road>", "in:2: not valid XML"},
             {"<gpx><trk><trkseg>\n<trkpt lat='1'/></trkseg></trk></gpx>", "in:2: the point has no lon"},
             {"<gpx><wpt lat='1' lon='1'/></gpx>", "no track or route"},
             {"{\"type\": \"LineString\", \"coordinates\": [[0, 0],\n[5, 95]]}",
              "in:2: coordinates[1]: there is no place"},
             {R"({"paths": [{"type": "c2", "points": [[0, 0], [9, 0]], "road": {"width": [1, 2, 3]}}]})",
              "paths[0].road.width: expected one value, or one for each of the 2 points"},
             {R"({"paths": [{"type": "c2", "points": [[0, 0], [9, 0]], "road": {"widht": 1}}]})",
              "did you mean 'width'"},
         }) {
        EXPECT_THAT(complaint([&text = text] { return read(text); }), HasSubstr(message));
    }
}

TEST(RoadFiles, SurviveTheSceneFile) {
    const Document track = read("x,y,z,width\n0,0,0,7\n50,9,2,9\n90,0,1,8\n");
    EXPECT_TRUE(read(format_document_json(track)).roads == track.roads);
    const Document map = read_document(CURVET_SOURCE_DIR "/assets/junction.xodr");
    const Document saved = read(format_document_json(map));
    ASSERT_EQ(saved.roads.size(), map.roads.size());
    for (std::size_t i = 0; i < map.roads.size(); ++i) {
        const Road& road = map.roads[i];
        EXPECT_TRUE(saved.roads[i].sections == road.sections && saved.roads[i].links == road.links);
        EXPECT_EQ(saved.roads[i].junction, road.junction);
        const double station = 0.37 * road.plan_length();
        EXPECT_TRUE(near(road_at(saved.roads[i], station).position, road_at(road, station).position, 3e-5));
        EXPECT_NEAR(road_at(saved.roads[i], station).bank, road_at(road, station).bank, 1e-12);
    }
}

} // namespace
} // namespace curvet::test
