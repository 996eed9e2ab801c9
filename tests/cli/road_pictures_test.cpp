#include "cli/workspace.hpp"
#include "curvet/formats/files.hpp"
#include "curvet/formats/mesh.hpp"
#include "curvet/picture/plot.hpp"
#include "curvet/picture/views.hpp"
#include "curvet/reference/render.hpp"
#include "curvet/road/nominal_width.hpp"
#include "curvet/scene/projection.hpp"
#include "support/matchers.hpp"
#include "support/random.hpp"

#include <nlohmann/json.hpp>

#include <cstring>
#include <map>

namespace curvet::test {
namespace {

using testing::HasSubstr;

/// It starts eastwards, and is 8 wide.
Road arc(Vec2 start, double length, double curvature = 0) {
    Road road{.id = "a", .segments = {{0, length, Clothoid{start, 0, curvature}}}};
    give_width({&road, 1}, 8);
    return road;
}

std::vector<MapLayer> layer_of(std::vector<Road> roads) { return {{"roads", {.roads = std::move(roads)}}}; }

Vec2 pixel_of(Vec3 point, const Affine& view, const std::optional<Camera>& camera) {
    return view(camera ? project(point, *camera).value_or(Vec2{HUGE_VAL}) : Vec2{point});
}

glm::vec3 color_at(const Scene& scene, Vec3 point) {
    const glm::ivec2 pixel{pixel_of(point, scene.view, scene.camera)};
    return glm::vec3{reference::render(scene).at(pixel.x, pixel.y)} / 255.0F;
}

TEST(RoadPictures, APlanHasNorthUpAndATrueScaleBar) {
    const Scene scene = picture_of(layer_of({arc({5e5, 5e6}, 1000)}), {.size = {.width = 1000, .height = 500}});
    EXPECT_EQ(scene.size, Vec2(1000, 500));
    const Vec2 east = scene.view.linear * Vec2{1, 0};
    EXPECT_TRUE(near(scene.view.linear * Vec2{0, 1}, {0, -east.x}));
    const auto bar = std::ranges::find(scene.shapes, Stroke{.width = 2.0}, &Shape::stroke);
    ASSERT_NE(bar, scene.shapes.end());
    EXPECT_NEAR(bounds(placed(bar->subpaths.at(0), bar->transform)).size().x, 100, 1e-6);
}

TEST(RoadPictures, EveryOrbitHoldsTheWholeMapTightly) {
    Random random{3};
    for (int round = 0; round < 30; ++round) {
        Road road = arc(random.point(-1e6, 1e6), random.log_between(100, 300), random.between(0.01, 0.02));
        road.height = RoadProfile{{{0, {{300, random.between(-0.5, 0.5)}}}}};
        const RoadMap map{layer_of({road})};
        const Viewport view =
            orbit_view(map, {800, 600}, {.bearing = random.between(0, 360), .tilt = random.between(0, 90)});
        Box2 box;
        for (const Vec3 point : map.outline()) {
            box.include(pixel_of(point, view.transform, view.camera));
        }
        EXPECT_TRUE((Box2{{0, 0}, {800, 600}}.contains(box)));
        EXPECT_GT(largest_magnitude(box.size() / Vec2{800, 600}), 0.5);
    }
}

TEST(RoadPictures, TheDriverSitsOverTheRightLaneAndLooksAlongIt) {
    Road road = arc({0, 0}, 100);
    road.sections[0].markings.emplace_back();
    const Camera camera = driver_view(road, 30, {800, 600}).camera.value_or(Camera{});
    EXPECT_TRUE(near(camera.eye, {30, -2, 1.4}));
    EXPECT_GT(camera.target.x, 45);
    EXPECT_THAT(complaint([&] { return picture_of(layer_of({road}), {.view = MapView::driver, .station = 101}); }),
                HasSubstr("from 0 to 100.0"));
    EXPECT_THAT(complaint([&] { return picture_of(layer_of({road}), {.road = "b"}); }),
                HasSubstr("no road has the id 'b'"));
}

TEST(RoadPictures, ColoursAgreeWithTheLegend) {
    const std::vector roads{arc({0, 0}, 60, 1 / 20.0), arc({50, 0}, 60, 1 / 200.0)};
    const RoadMap map{layer_of(roads), ColorBy::curvature};
    const ColorScale scale = map.color_scale().value_or(ColorScale{ColorBy::grade, {}});
    const std::vector<ColorScale::Tick> ticks = scale.ticks();
    const Scene scene = map.scene(MapView::plan, plan_view(map, {300, 200}));
    for (const auto& [road, label] : {std::pair{roads[0], "20"}, std::pair{roads[1], "200"}}) {
        const auto tick = std::ranges::find(ticks, label, &ColorScale::Tick::label);
        ASSERT_NE(tick, ticks.end());
        EXPECT_LT(
            glm::distance(color_at(scene, road_at(road, 30).position), glm::vec3{scale.at(tick->share).straight()}),
            0.01F);
    }
}

TEST(RoadPictures, ARoadWithoutLanesDoesNotTakeTheColoursFromItsMap) {
    Road bare = arc({0, 50}, 60);
    bare.sections.clear();
    const RoadMap map{layer_of({arc({0, 0}, 60, 0.01), bare}), ColorBy::curvature};
    const Color lane = map.ribbons(MapView::plan).at(0).lanes.at(0).colors[0];
    EXPECT_GT(lane.r, 0.7F);
}

TEST(RoadPictures, RoadsFarThinnerThanAPixelStayVisible) {
    const std::vector roads{arc({0, 0}, 1e5), arc({0, 5e4}, 1e5)};
    for (const MapView view : {MapView::plan, MapView::perspective}) {
        Scene scene = picture_of(layer_of(roads), {.view = view, .size = {.width = 200}});
        scene.background = white;
        EXPECT_LT(color_at(scene, {5e4, 5e4, 0}).r, 0.55F);
    }
}

TEST(RoadPictures, APlotPutsTheSafeSpeedWhereItsAxisSays) {
    // By the table of side friction, 80 km/h is safe on a level radius of 80 * 80 / (127 * 0.14).
    const Scene plot = plot_of(arc({0, 0}, 500, 127 * 0.14 / 6400), "arc", 80);
    std::vector<double> levels;
    for (const Shape& shape : plot.shapes) {
        if (shape.stroke.max_width() > 1) {
            levels.push_back(shape.subpaths.at(0).control_points().back().y);
        }
    }
    ASSERT_EQ(levels.size(), 4U);
    EXPECT_NEAR(levels[2], levels[3], 0.01);
}

TEST(Meshes, HaveYUpTheTrueAreaAndUvsByDistance) {
    Road road = arc({691'234, 5'334'567}, 100, 0.02);
    road.sections[0].right[0].markings.clear();
    road.sections[0].left.push_back({LaneType::sidewalk, 2});
    const Mesh mesh = mesh_of({.roads = {road}});
    EXPECT_EQ(mesh.origin, Vec3(691'000, 5'335'000, 0));
    std::map<std::string, double> areas;
    for (const MeshPart& part : mesh.objects.at(0).parts) {
        const std::string& name = mesh.materials.at(part.material).name;
        for (std::size_t i = 0; i < part.indices.size(); i += 3) {
            const auto corner = [&](std::size_t k) { return Vec3{part.vertices.at(part.indices[i + k]).position}; };
            areas[name] += glm::cross(corner(1) - corner(0), corner(2) - corner(0)).y / 2;
        }
        for (const auto& [position, normal, uv] : part.vertices) {
            const RoadPoint point = road_at(road, static_cast<double>(uv.y));
            const Vec3 truth = point.position - point.left * static_cast<double>(uv.x) - mesh.origin;
            ASSERT_TRUE(near(Vec3{position}, {truth.x, name.starts_with("marking") ? 0.01 : 0, -truth.y}, 5e-3));
            ASSERT_TRUE(near(Vec3{normal}, {0, 1, 0}, 1e-6));
        }
    }
    EXPECT_NEAR(areas["driving"], 800, 0.5);
    EXPECT_NEAR(areas["sidewalk"], 2 * 100 * (1 - 5 * 0.02), 0.2);
    EXPECT_GT(areas["marking_ffffff"], 10);
}

using RoadCommands = Workspace;

TEST_F(RoadCommands, ConvertWritesMeshes) {
    write_file(path("line.csv"), "x,y,z\n0,0,0\n0,10,1\n0,20,2\n");
    EXPECT_THAT(run("curvet convert line.csv -o line.glb").err, HasSubstr("6 m wide"));
    const std::string glb = read_file(path("line.glb"));
    std::array<std::uint32_t, 4> header{};
    std::memcpy(header.data(), glb.data(), sizeof header);
    EXPECT_THAT(header, testing::ElementsAre(0x46546C67, 2, glb.size(), testing::_));
    const auto gltf = nlohmann::json::parse(glb.substr(20, header[3]));
    const auto& primitive = gltf["meshes"][0]["primitives"][0];
    EXPECT_EQ(gltf["materials"][primitive["material"].get<std::size_t>()]["name"], "driving");
    const auto& positions = gltf["accessors"][primitive["attributes"]["POSITION"].get<std::size_t>()];
    const auto corner = [&](const char* key) {
        return Vec3{positions[key][0].get<double>(), positions[key][1].get<double>(), positions[key][2].get<double>()};
    };
    // The surface runs on under the outer half of each edge line.
    EXPECT_TRUE(near(corner("min"), {-3.06, 0, -20}, 1e-4));
    EXPECT_TRUE(near(corner("max"), {3.06, 2, 0}, 1e-4));

    succeed("curvet convert line.csv -o line.obj --road-width 0");
    EXPECT_THAT(read_file(path("line.obj")),
                testing::AllOf(HasSubstr("mtllib line.mtl\n"), HasSubstr("v 0 2 -20\nl 1 2\n")));
    EXPECT_THAT(read_file(path("line.mtl")), HasSubstr("newmtl line_"));
}

TEST_F(RoadCommands, RenderOverlaysALineOnItsTrack) {
    write_file(path("track.csv"), "# x_m,y_m,w_tr_right_m,w_tr_left_m\n0,0,5,5\n50,0,5,5\n100,0,5,5\n");
    write_file(path("line.csv"), "x,y\n0,0\n50,0\n100,0\n");
    succeed("curvet render track.csv line.csv -o both.png --width 800 --height 400");
    const Image picture = read_png("both.png");
    const Viewport view = plan_view(RoadMap{read_layers(std::array{path("track.csv").string()})}, {800, 400});
    const glm::ivec2 middle{view.transform(Vec2{50, 0})};
    EXPECT_GT(picture.at(middle.x, middle.y).r, 240);
    EXPECT_EQ(picture.at(middle.x, middle.y + 20), Rgba8(72, 75, 82, 255));
    EXPECT_EQ(picture.at(middle.x, middle.y + 60).a, 0);
}

} // namespace
} // namespace curvet::test
