#include "curvet/formats/files.hpp"
#include "curvet/formats/json/writer.hpp"
#include "curvet/formats/read_scene.hpp"
#include "support/matchers.hpp"

#include <fmt/format.h>

namespace curvet::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view curve = R"("type": "polyline", "points": [[0, 0], [4, 0], [0, 4]])";
const Path2 triangle = polyline<Vec2>({{0, 0}, {4, 0}, {0, 4}});

Scene parse(std::string_view text) { return parse_scene(text, {"in.json"}); }

/// Each @ stands for the triangle's keys.
Scene parse_paths(std::string_view paths, std::string_view rest = "") {
    std::string text = fmt::format(R"({{"width": 9, "height": 9, "paths": [{}]{}}})", paths, rest);
    for (std::size_t at = text.find('@'); at != std::string::npos; at = text.find('@')) {
        text.replace(at, 1, curve);
    }
    return parse(text);
}

Scene every_value() { return read_scene(CURVET_SOURCE_DIR "/tests/formats/every_value.json"); }

TEST(SceneJsonFill, HasAStrokeOnlyIfAskedFor) {
    const Scene scene = parse_paths(R"({@, "fill": {"color": "red", "opacity": 0.5, "rule": "evenodd", "crisp": true}},
                                       {@, "fill": {}, "stroke": {}})");
    EXPECT_TRUE(scene.shapes[0] == filled(triangle, {{1, 0, 0, 0.5F}, FillRule::evenodd, true}));
    EXPECT_EQ(scene.shapes[1].stroke.max_width(), 2);
}

TEST(SceneJsonPaint, ReadsGradients) {
    const Scene scene = parse_paths(R"(
        {@, "stroke": {"paint": {"type": "linear", "from": [1, 2], "to": [3, 4], "stops": ["black", "white", "black"]}}},
        {@, "stroke": {"paint": {"type": "radial", "center": [1, 2], "radius": 3, "stops": [[0.25, "white"]],
                                 "spread": "repeat", "transform": [2, 0, 0, 2, 0, 0]}}})");
    EXPECT_TRUE((*scene.shapes[0].stroke_paint ==
                 Paint{LinearGradient{{1, 2}, {3, 4}, {{{0, black}, {0.5, white}, {1, black}}}}}));
    EXPECT_TRUE((*scene.shapes[1].stroke_paint ==
                 Paint{RadialGradient{{{1, 2}, 0}, {{1, 2}, 3}, {{{0.25, white}}, Spread::repeat}}, Affine::scale(2)}));
}

TEST(SceneJsonGroup, CarriesAllThatIsInsideItWithItsTransform) {
    const Scene scene = parse_paths(R"({@}, {"transform": [2, 0, 0, 2, 0, 0], "opacity": 0.5, "paths": [{@},
        {@, "transform": [1, 0, 0, 1, 3, 0], "clip": {@}, "blend": "hue", "filter": [{"type": "blur", "deviation": 1}]}]})");
    const Affine both = Affine::scale(2) * Affine::translate({3, 0});
    const Group inner{.first = 2,
                      .blend = Blend::hue,
                      .masks = {{clip(triangle).art, MaskKind::alpha, both}},
                      .filter = share(Filter{{{Blur{{1, 1}}}}, FilterStep{}.region, both})};
    EXPECT_TRUE((scene.groups == std::vector<Group>{{.first = 1, .count = 2, .opacity = 0.5F}, inner}));
    EXPECT_EQ(scene.shapes[2].transform, both);
    EXPECT_EQ(scene.shapes[2].stroke.max_width(), 1);
}

TEST(SceneJsonFilter, CountsAShadowAsOneStep) {
    const Scene scene = parse_paths(R"({"paths": [], "filter": [{"type": "offset", "shift": [1, 0]},
        {"type": "shadow", "deviation": [2, 3], "shift": [4, 5], "color": "white"},
        {"type": "blend", "inputs": [1, 2]}, {"type": "composite"}]})");
    const std::vector<FilterStep> expected{{Offset{{1, 0}}},        {Blur{{2, 3}}, {1}},      {Offset{{4, 5}}, {2}},
                                           {Flood{white}},          {Composite::in, {4, 3}},  {Composite::over, {1, 5}},
                                           {Blend::normal, {1, 6}}, {Composite::over, {7, 0}}};
    EXPECT_TRUE(scene.groups.at(0).filter->steps == expected);
}

TEST(SceneJsonLayers, RoundTripExactlyAndStayShared) {
    const Scene original = every_value();
    const Scene scene = parse(format_scene_json(original));
    EXPECT_TRUE(scene == original);
    const auto paint = [&](std::size_t shape) { return scene.shapes.at(shape).fill.value_or(Fill{}).paint; };
    EXPECT_EQ(paint(1).get(), scene.shapes[1].stroke_paint.get());
    EXPECT_EQ(std::get<Pattern>(paint(3)->source).art.get(), scene.groups[0].masks[0].art.get());
    EXPECT_EQ(std::get<Bitmap>(paint(4)->source).image.get(), std::get<Bitmap>(paint(5)->source).image.get());
    EXPECT_EQ(std::get<Bitmap>(paint(4)->source).image->at(1, 1), Rgba8(255, 255, 0, 128));
    EXPECT_TRUE(scene.shapes.at(9).subpaths.empty());
}

TEST(SceneJsonLayers, RoundTripAtTheGreatestDepth) {
    const Scene scene{.size = {9, 9}, .shapes = {filled(triangle)}, .groups = std::vector<Group>(max_nesting)};
    EXPECT_TRUE(parse(format_scene_json(scene)) == scene);
}

TEST(SceneJsonLayers, NameTheirFaults) {
    const std::string_view paints = R"(,
        "paints": {"sky": {"type": "linear", "from": [0, 0], "to": [1, 1], "stops": [[0.5, "red"],
        [0.25, "blue"]]}})";
    const std::string_view cycle = R"(, "artworks": {"a": [{@, "mask": {"art": "a"}}]})";
    for (const auto& [paths, rest, message] : std::initializer_list<std::array<std::string_view, 3>>{
             {R"({@, "fill": {"paint": "ski"}})", paints, "fill.paint: 'paints' has no 'ski'; did you mean 'sky'?"},
             {R"({@, "fill": {"paint": "sky"}})", paints, "in.json:3: paints.sky.stops[1][0]: 0.25 is out of range"},
             {"", paints, "in.json:3: paints.sky.stops[1][0]"},
             {"", cycle, "artworks.a[0].mask.art: 'a' is used within itself"},
             {"", R"(, "filters": [])", "filters: expected an object"},
             {"", R"(, "images": {"a": "a.png"})", "expected a data: URL"},
             {"", R"(, "images": {"a": "data:,nothing"})", "in.json:1: images.a: "},
             {R"({"paths": [{@}, {"paths": [7]}]})", "", "paths[0].paths[1].paths[0]: expected an object"},
             {R"({"paths": [], "fill": {}})", "", "paths[0].fill: unknown key"},
             {R"({"path": []})", "", "did you mean 'paths'?"},
             {R"({"subpaths": [], "closed": true})", "", "'type' is missing"},
             {R"({@, "filter": []})", "", "expected at least one step"},
             {R"({@, "filter": [{"type": "blur", "deviation": 1, "inputs": [1]}]})", "", "it must be at most 0"},
             {R"({@, "filter": [{"type": "blend", "inputs": [0]}]})", "", "expected two inputs"},
             {R"({@, "filter": [{"type": "blur", "deviation": []}]})", "", "expected a number or [x, y]"},
             {R"({@, "fill": {"paint": {"type": "pattern", "art": [], "size": [1, 0]}}})", "", "above 0"},
         }) {
        EXPECT_THAT(complaint([&paths = paths, &rest = rest] { return parse_paths(paths, rest); }), HasSubstr(message));
    }
}

TEST(SceneJsonLayers, RefuseEndlessChainsAndDoublings) {
    const auto chain = [](int length, std::string_view masks) {
        std::string table = R"(, "artworks": {"0": [])";
        for (int i = 1; i <= length; ++i) {
            table +=
                fmt::format(R"(, "{}": [{{"subpaths": [], "mask": {}}}])", i, fmt::format(fmt::runtime(masks), i - 1));
        }
        const std::string paths = fmt::format(R"({{@, "mask": {{"art": "{}"}}}})", length);
        return complaint([&] { return parse_paths(paths, table + "}"); });
    };
    EXPECT_THAT(chain(20'000, R"({{"art": "{0}"}})"), HasSubstr("nested more than 256 deep"));
    EXPECT_THAT(chain(60, R"([{{"art": "{0}"}}, {{"art": "{0}"}}])"), HasSubstr("draw more than"));
}

} // namespace
} // namespace curvet::test
