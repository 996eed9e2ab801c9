#include "curvet/formats/read_scene.hpp"
#include "curvet/formats/svg/writer.hpp"
#include "curvet/formats/svg/writer_lowering.hpp"
#include "curvet/reference/render.hpp"
#include "support/matchers.hpp"
#include "support/pictures.hpp"
#include "support/random_scene.hpp"

namespace curvet::test {
namespace {

using testing::HasSubstr;

TEST(SvgWriter, WritesLinesBrieflyAndNumbersWhole) {
    Scene scene{.size = {20, 10}, .background = white};
    scene.fill(polyline<Vec2>({{1, 2}, {5, 2}, {5, 0.1 + 0.2}, {3, 3}}, true), {.rule = FillRule::evenodd});
    scene.stroke(Path2{{{0, 0}, {0, 0}, {3, 0}, {3, 0}}}, {.width = 2.0, .dash = {1, 2}}, Color{1, 0, 0, 0.5F});
    EXPECT_EQ(format_svg(scene), R"(<svg xmlns="http://www.w3.org/2000/svg" width="20" height="10" viewBox="0 0 20 10">
<rect width="20" height="10" fill="#ffffff"/>
<path d="M1 2H5V0.30000000000000004L3 3Z" fill="#000000" fill-rule="evenodd"/>
<path d="M0 0C0 0 3 0 3 0" fill="none" stroke="#ff0000" stroke-opacity="0.5" stroke-width="2" stroke-dasharray="1 2"/>
</svg>
)");
}

TEST(SvgWriter, KeepsFarPointsWithinReachOfFloats) {
    Scene scene{.size = {20, 10}, .view = Affine::translate({-5e6, -4e6})};
    scene.fill(rectangle({{5e6 + 1.125, 4e6}, {5e6 + 3, 4e6 + 2}}));
    EXPECT_THAT(format_svg(scene), HasSubstr(R"(<path d="M1.125 0H3V2H1.125Z" fill)"));
}

TEST(SvgWriter, WritesASharedArtworkOnce) {
    Scene scene{.size = {9, 9}, .shapes = {filled(rectangle({{0, 0}, {9, 9}}))}};
    for (int level = 0; level < 18; ++level) {
        const Mask mask{share(Artwork{scene.shapes, scene.groups})};
        scene.groups = {{.masks = {mask, {mask.art, MaskKind::luminance, Affine::scale(2)}}}};
    }
    EXPECT_LT(format_svg(scene).size(), 18 * 600);
}

Scene with_outlines(Scene scene) {
    Artwork art = svg_writer::outlined(scene.shapes.front(), scene.view);
    scene.shapes = std::move(art.shapes);
    scene.groups = std::move(art.groups);
    return scene;
}

TEST(SvgWriter, WritesEveryValueSoThatItDrawsTheSame) {
    const Scene scene = read_scene(CURVET_SOURCE_DIR "/tests/formats/every_value.json");
    EXPECT_TRUE(matches(reference::render(parse_scene(format_svg(scene), {"out.svg"})), reference::render(scene)));
}

TEST(SvgWriter, OutlinesEveryKindOfStroke) {
    for (std::uint32_t seed = 0; seed < 300; ++seed) {
        const Scene scene = random_scene(seed);
        if ((scene.view * scene.shapes.front().transform).determinant() != 0) {
            EXPECT_TRUE(matches(reference::render(with_outlines(scene)), reference::render(scene))) << seed;
        }
    }
}

TEST(SvgWriter, KeepsATaperWithinItsTolerance) {
    Scene scene{.size = {100, 100}};
    const Path2 wave{{{10, 50}, {40, -20}, {60, 120}, {90, 50}}};
    scene.stroke(wave, {.width = {2, 16}});
    const Artwork art = svg_writer::outlined(scene.shapes.front(), {});
    ASSERT_EQ(art.shapes.front().subpaths.size(), 1);
    const Path2 outline = plan(art.shapes.front().subpaths.front()).mapped(art.shapes.front().transform);
    for (int i = 0; i <= 1000; ++i) {
        const double t = i / 1000.0;
        const Vec2 edge = wave.segment(0)(t) + perpendicular(wave.segment(0).tangent(t)) * (1 + 7 * t);
        double nearest = HUGE_VAL;
        for (std::size_t k = 0; k < outline.segment_count(); ++k) {
            const Vec2 from = outline.segment(k).points[0];
            const Vec2 chord = outline.segment(k).points[3] - from;
            const double along = std::clamp(glm::dot(edge - from, chord) / glm::dot(chord, chord), 0.0, 1.0);
            nearest = std::min(nearest, glm::distance(edge, from + chord * along));
        }
        ASSERT_LE(nearest, 0.01) << t;
    }
}

TEST(SvgWriter, PaintsAStrokeOfManyColoursOnceWhereItCrossesItself) {
    Scene scene{.size = {128, 128}};
    scene.stroke(Path2{{{10, 110}, {200, 0}, {-70, 0}, {118, 110}}}, {.width = {6, 20}, .cap = Cap::round},
                 {Color{1, 0, 0, 0.3F}, Color{0, 0.5F, 1, 0.8F}});
    EXPECT_TRUE(matches(reference::render(with_outlines(scene)), reference::render(scene)));
}

} // namespace
} // namespace curvet::test
