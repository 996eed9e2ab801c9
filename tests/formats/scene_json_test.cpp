#include "curvet/curves/catmull_rom.hpp"
#include "curvet/curves/hermite.hpp"
#include "curvet/formats/css_color.hpp"
#include "curvet/formats/json/writer.hpp"
#include "curvet/formats/read_scene.hpp"
#include "curvet/validate/hard_cases.hpp"
#include "support/matchers.hpp"
#include "support/random_scene.hpp"

namespace curvet::test {
namespace {

using testing::HasSubstr;

Scene parse(std::string_view text, const ReadOptions& options = {}) { return parse_scene(text, {"in.json", options}); }

// Version 1 is what users have saved. This file must go on reading as this scene.
TEST(SceneJson, ReadsEveryKeyOfVersionOne) {
    const Scene scene = parse(R"({"$schema": "scene.schema.json", "version": 1, "width": 800, "height": 600,
      "background": "white", "view": [2, 0, 0, -2, 0, 600], "paths": [
      {"type": "catmull-rom", "points": [[50, 50], [300, 90, 7], [420, 400]], "alpha": 1, "tension": 0.25, "ends": "zero",
       "closed": false, "stroke": {"color": "#ff0000", "opacity": 0.5, "width": 12, "cap": "round", "join": "bevel",
                                   "miter_limit": 9, "dash": [30, 20], "dash_offset": -4}},
      {"type": "hermite", "points": [[100, 100], [500, 300]], "tangents": [[300, 0], [600, -300]]},
      {"type": "bezier", "points": [[0, 0], [1, 3], [3, 3], [4, 0]], "closed": true, "transform": [1, 0, 0, 1, 5, 6],
       "subpaths": [{"type": "polyline", "points": [[1, 1], [2, 2]]}], "stroke": {"width": [1, 2], "color": ["black", "white"]}},
      {"type": "polyline", "points": [[1, 1]], "stroke": {"width": "hairline"}}]})");

    Scene expected{.size = {800, 600}, .background = white, .view = Affine::matrix({2, 0, 0, -2, 0, 600})};
    expected.stroke(
        catmull_rom<Vec3>({{50, 50, 0}, {300, 90, 7}, {420, 400, 0}},
                          {.alpha = 1, .tension = 0.25, .ends = EndRule::zero}),
        {.width = 12, .cap = Cap::round, .join = Join::bevel, .miter_limit = 9, .dash = {30, 20}, .dash_offset = -4},
        Color{1, 0, 0, 0.5F});
    expected.stroke(hermite<Vec2>({{100, 100}, {500, 300}}, {{300, 0}, {600, -300}}), {.width = 1});
    Shape& third = expected.stroke(Path2{{{0, 0}, {1, 3}, {3, 3}, {4, 0}}, true}, {.width = {1, 2}}, {black, white});
    third.subpaths.push_back(polyline<Vec3>({{1, 1, 0}, {2, 2, 0}}));
    third.transform = Affine::translate({5, 6});
    expected.stroke(polyline<Vec2>({{1, 1}}), {.hairline = true});
    EXPECT_EQ(format_scene_json(scene), format_scene_json(expected));
    EXPECT_TRUE(scene == expected);
}

TEST(SceneJson, RoundTripsExactly) {
    for (std::uint32_t seed = 0; seed < 300; ++seed) {
        Scene scene = random_scene(seed);
        Stroke& stroke = scene.shapes.front().stroke;
        stroke.width = stroke.hairline ? 1.0 : stroke.width;
        EXPECT_TRUE(parse(format_scene_json(scene)) == scene) << seed;
    }
    for (const NamedScene& hard : hard_cases()) {
        EXPECT_TRUE(parse(format_scene_json(hard.scene)) == hard.scene) << hard.name;
    }
}

TEST(SceneJson, FitsThePictureWithoutACanvas) {
    const Scene scene = parse(R"({"paths": [{"type": "catmull-rom", "points": [[0, 0], [4e-10, 1e-10]]}]})");
    EXPECT_EQ(scene.size.x, 1024);
    EXPECT_NEAR(scene.shapes[0].stroke.max_width() * scene.view.mean_scale(), 2, 1e-9);
    const Scene framed = parse(
        R"({"width": 50, "height": 40, "view": "fit", "paths": [{"type": "polyline", "points": [[7, 7], [9, 9]]}]})");
    EXPECT_TRUE(near(framed.view(Vec2{8, 8}), {25, 20}));
}

TEST(SceneJson, NamesTheLineAndThePlace) {
    const std::string path = "{\"paths\": [\n{\"type\": \"polyline\", \"points\": [[0, 0]]},\n{\"type\": \"bezier\",\n";
    for (const auto& [text, message] : std::initializer_list<std::pair<std::string, std::string_view>>{
             {path + R"("points": [[0, 0]], "stroke": {"widht": 2}}]})",
              "in.json:4: paths[1].stroke.widht: unknown key; did you mean 'width'?"},
             {path + "\"points\": [[0, 0],\n[1, \"a\"]]}]}", "in.json:5: paths[1].points[1][1]: expected a number"},
             {path + "\"points\": [[0, 0]], \"stroke\": {\"width\": -1\n}}]}",
              "in.json:4: paths[1].stroke.width: -1 is out of range"},
             {path + R"("points": [[0, 0], [1, 1]]}]})", "in.json:4: paths[1].points: a cubic Bézier path needs 3n+1"},
             {path + R"("points": [[0]]}]})", "expected [x, y] or [x, y, z]"},
             {path + R"("closed": true}]})", "in.json:3: paths[1]: 'points' is missing"},
             {path + R"("points": [[0, 0]], "alpha": 1}]})", "only a catmull-rom or c2 path has this key"},
             {path + R"("points": [[0, 0]], "stroke": {"cap": "flat"}}]})", "'flat' is not one of butt, round, square"},
             {path + R"("points": [[0, 0]], "stroke": {"color": "blurple"}}]})", "'blurple' is not a colour"},
             {path + R"("points": [[0, 0]], "fill": "gold"}]})", "in.json:4: paths[1].fill: expected an object"},
             {path + R"("points": [[0, 1e999]]}]})", "in.json:4: not valid JSON"},
             {path + R"("points": [[0, 0],]}]})", "in.json:4: not valid JSON"},
             {R"({"paths": [{"type": "hermite", "points": [[0, 0], [1, 1]], "tangents": [[1, 0]]}]})",
              "one tangent for each"},
             {R"({"version": 2, "paths": [{"new": 1}]})", "reads version 1"},
             {R"({"paths": [], "paths": []})", "appears twice"},
             {R"({"paths": {}})", "expected a list of paths"},
             {R"({"paths": [7]})", "paths[0]: expected an object"},
             {R"({"paths": [], "width": 0})", "width: 0 is out of range"},
             {"{}", "'paths' is missing"},
             {"[1]", "expected an object"},
             {std::string(100'000, '['), "nested too deeply"},
         }) {
        EXPECT_THAT(complaint([&text = text] { return parse(text); }), HasSubstr(message));
    }
}

TEST(CssColor, ReadsEveryNotation) {
    for (const std::string_view text : {"RebeccaPurple", "#639", "#639f", "#663399", " #663399FF ", "rgb(102,51,153)",
                                        "rgba(40% 20% 60% / 100%)", "hsl(270deg, 50%, 40%)", "hsla(-90 50 40 / 1)"}) {
        EXPECT_EQ(format_color(parse_color(text)), "#663399") << text;
    }
    EXPECT_EQ(parse_color("transparent"), transparent);
    for (const std::string_view text : {"", "#12", "#ggg", "rgb(1,2)", "rgb(1,2,3,4,5)", "rgb(1,2,3", "lub(1 2 3)"}) {
        EXPECT_THAT(complaint([&] { return parse_color(text); }), HasSubstr("is not a colour"));
    }
}

} // namespace
} // namespace curvet::test
