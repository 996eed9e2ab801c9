#include "cli/workspace.hpp"
#include "curvet/formats/files.hpp"
#include "curvet/formats/images.hpp"
#include "curvet/formats/read_scene.hpp"
#include "curvet/scene/fit.hpp"
#include "curvet/text/font.hpp"
#include "curvet/validate/picture_errors.hpp"
#include "support/fonts.hpp"
#include "support/matchers.hpp"
#include "support/pictures.hpp"

#include <fmt/format.h>

namespace curvet::test {
namespace {

using testing::HasSubstr;
using TextCommand = Workspace;

TEST_F(TextCommand, SizesThePictureByTheFontsMetrics) {
    // At this size a pixel is ten font units. The bar is 202 by 1493 of them, 201 from the pen.
    succeed("curvet text I --font 'dejavu sans' --size 204.8 --margin 5 -o bar.png");
    const Image bar = read_png("bar.png");
    EXPECT_EQ(bar.size(), glm::ivec2(71, 249));
    EXPECT_NEAR(painted_area(bar), 20.2 * 149.3, 10);
    EXPECT_EQ(bar.at(26, 194), Rgba8(0, 0, 0, 255));
    EXPECT_EQ(bar.at(24, 194).a + bar.at(26, 196).a, 0);
}

/// Black, with the mean alpha of each square of pixels.
Image reduced(const Image& large, int factor, glm::ivec2 size) {
    Image small{size};
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            int sum = 0;
            for (int i = 0; i < factor * factor; ++i) {
                const glm::ivec2 at = glm::ivec2{x, y} * factor + glm::ivec2{i % factor, i / factor};
                sum += at.x < large.size().x && at.y < large.size().y ? large.at(at.x, at.y).a : 0;
            }
            small.at(x, y).a = static_cast<std::uint8_t>(sum / (factor * factor));
        }
    }
    return small;
}

TEST_F(TextCommand, MatchesHarfBuzzsOwnViewer) {
    // hb-view puts each glyph on a whole pixel, so it draws larger.
    constexpr int factor = 8;
    for (const auto& [file, words] : {std::pair{fonts::dejavu, "AVoffÿ"}, std::pair{fonts::arabic, "بِسْمِ الله"},
                                      std::pair{fonts::devanagari, "क्षत्रिय"}, std::pair{fonts::collection, "曲线ひ한"},
                                      std::pair{fonts::cff, "Qoffi"}, std::pair{fonts::variable, "AV#Ø&"}}) {
        for (const int size : {14, 100}) {
            const FontMetrics metrics = Font::open(file).metrics();
            const int large = size * factor;
            succeed(fmt::format("curvet text '{}' --font {} --size {} --margin 4 {} -o own.png", words, file, size,
                                file == fonts::variable ? "--variation wght=730" : ""));
            succeed(fmt::format("LC_ALL=C.UTF-8 HB_DRAW=0 hb-view --font-size={} --margin={} --font-extents={},{},0 "
                                "--variations=wght=730 --background=00000000 -O png -o view.png {} '{}'",
                                large, 4 * factor, metrics.ascent * large, metrics.descent * large, file, words));
            const Image own = read_png("own.png");
            const Image view = decode_image(read_file(path("view.png")));
            EXPECT_EQ(own.size(), (view.size() + factor - 1) / factor) << file;
            const PictureErrors errors = compare(own, reduced(view, factor, own.size()));
            EXPECT_EQ(errors.wrong_pixels, 0) << file << " at " << size;
            // Its glyphs may still be off by half of one of its pixels.
            EXPECT_LT(errors.mean_edge_error, 0.5 / factor) << file << " at " << size;
        }
    }
}

TEST_F(TextCommand, LeavesRoomForAllTheInkUnlessGivenAMargin) {
    const std::string command = "curvet text jf --font Amiri --style italic --stroke red --backend reference ";
    succeed(command + "-o own.png && " + command + "--margin 50 -o wide.png && " + command + "--margin 0 -o cut.png");
    EXPECT_NEAR(painted_area(read_png("own.png")), painted_area(read_png("wide.png")), 0.1);
    EXPECT_LT(painted_area(read_png("cut.png")), painted_area(read_png("wide.png")) - 10);
}

TEST_F(TextCommand, WritesOutlinesThatDrawTheSame) {
    for (const std::string_view look : {"--fill '#f008'", "--gradient 'gold,rgb(9, 9, 99)' --stroke navy --scale 1.5",
                                        "--outline --background white", "--along assets/circuit.csv --width 300"}) {
        succeed(fmt::format(
            "for out in a.png b.svg c.json; do printf 'Fig. سلام\\n😀\\n' | curvet text - {} -o $out; done &&"
            "curvet render b.svg c.json -o . --backend reference",
            look));
        EXPECT_GT(painted_area(read_png("a.png")), 100) << look;
        EXPECT_TRUE(matches(read_png("a.png"), read_png("c.png"))) << look;
        EXPECT_NEAR(painted_area(read_png("b.png")) / painted_area(read_png("c.png")), 1, 0.01) << look;
    }
}

TEST_F(TextCommand, TakesAxesAndFeatures) {
    const auto scene_of = [&](std::string_view options) {
        succeed(fmt::format("curvet text {} 'a->0' -o out.json", options));
        return read_scene(path("out.json"));
    };
    const std::string font = fmt::format("--font {} ", fonts::variable);
    EXPECT_EQ(scene_of(font + "--variation wght=700"), scene_of(font + "--weight bold"));
    EXPECT_GT(scene_of(font + "--variation slnt=0,wght=700").size.x, scene_of(font).size.x);
    EXPECT_EQ(scene_of(font).shapes.size(), 3);
    EXPECT_GT(scene_of(font + "--feature calt=0 --letter-spacing 9").shapes.size(), 3);
    EXPECT_NE(scene_of(font + "--feature zero"), scene_of(font + "--feature zero=0"));
}

TEST_F(TextCommand, SaysWhatIsWrong) {
    write_file(path("cut.ttf"), read_file(fonts::dejavu).substr(0, 100'000));
    for (const auto& [options, message] : std::initializer_list<std::pair<const char*, const char*>>{
             {"--font cantarel", "no font family is named 'cantarel'; the nearest are 'Cantarell'"},
             {"--font gone.otf", "gone.otf: there is no such font file"},
             {"--font cut.ttf", "damaged"},
             {"--font assets/circuit.csv", "this is not a font"},
             {"--font Inter --variation wgth=700", "has no axis 'wgth'; it has 'wght' from 100 to 900"},
             {"--feature liga=0.5", "a whole number"},
             {"--size nan", "is not a number"},
             {"--gradient red", "two or more colours"}}) {
        const Outcome outcome = run(fmt::format("curvet text Hi {} -o out.png", options));
        EXPECT_EQ(outcome.status, 2) << options;
        EXPECT_THAT(outcome.err, HasSubstr(message));
        EXPECT_FALSE(std::filesystem::exists(path("out.png")));
    }
    const Outcome missing = run("curvet text 'a\u0378' -o out.svg");
    EXPECT_EQ(missing.status, 0);
    EXPECT_EQ(missing.err, "curvet: no font has U+0378\n");
}

TEST_F(TextCommand, NeedsNoInstalledFontsForAFile) {
    write_file(path("none.conf"), "<fontconfig><cachedir>cache</cachedir></fontconfig>");
    const std::string bare = "FONTCONFIG_FILE=$PWD/none.conf curvet text ";
    EXPECT_THAT(run(bare + "Hi -o out.svg").err, HasSubstr("none is installed"));
    EXPECT_EQ(run(bare + fmt::format("Hi字 --font {} -o out.svg", fonts::cff)).err, "curvet: no font has U+5B57\n");
    // Fontconfig would complain of this configuration if it started.
    write_file(path("none.conf"), "not XML");
    EXPECT_EQ(run(bare + fmt::format("Hi --font {} -o out.svg", fonts::cff)).err, "");
}

TEST_F(TextCommand, ASceneFileSetsText) {
    std::filesystem::create_directory(path("poster"));
    std::filesystem::copy(fonts::dejavu, path("poster/own.ttf"));
    write_file(path("poster/in.json"), R"({"width": 300, "height": 300, "paths": [
        {"text": "I", "font": "own.ttf", "size": 204.8, "position": [100, 200], "align": "right"},
        {"type": "text", "text": "I\u0378", "font": ["Inter", "Amiri"], "variations": {"wght": 900}, "opacity": 0.5,
         "features": {"kern": 0}, "along": {"type": "polyline", "points": [[200, 0], [200, 99]]}, "stroke": {}}]})");
    succeed("/usr/bin/python3 -m jsonschema '" CURVET_SOURCE_DIR "/docs/scene.schema.json' -i poster/in.json");
    EXPECT_EQ(run("curvet convert poster/in.json -o out.json").err, "curvet: poster/in.json:3: no font has U+0378\n");
    const Scene scene = read_scene(path("out.json"));
    ASSERT_EQ(scene.shapes.size(), 2);
    EXPECT_TRUE(near(bounds(scene.shapes[0]).min, {100 - 60.4 + 20.1, 200 - 149.3}));
    EXPECT_TRUE((Box2{{195, 0}, {220, 30}}.contains(bounds(scene.shapes[1]))));
    EXPECT_EQ(scene.shapes[1].stroke.max_width(), 2);
    EXPECT_EQ(scene.groups.size(), 1);

    for (const auto& [keys, message] : std::initializer_list<std::pair<const char*, const char*>>{
             {R"("font": "Cantarel")", "in.json:2: paths[0].font: no font family"},
             {R"("sise": 3)", "'size'"},
             {R"("features": {"ligature": 0})", "paths[0].features.ligature: 'ligature' is not an OpenType tag"},
             {R"("along": {"type": "polyline", "points": [[1, 1]]})", "has no length"}}) {
        const std::string text = std::string{"{\"paths\": [{\"text\": \"a\",\n"} + keys + "}]}";
        EXPECT_THAT(complaint([&] { return parse_scene(text, {"in.json"}); }), HasSubstr(message));
    }
}

} // namespace
} // namespace curvet::test
