#include "cli/workspace.hpp"
#include "curvet/formats/files.hpp"
#include "curvet/formats/read_scene.hpp"
#include "curvet/reference/render.hpp"
#include "curvet/text/font_library.hpp"
#include "support/matchers.hpp"
#include "support/pictures.hpp"
#include "support/random.hpp"

#include <fmt/format.h>

namespace curvet::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

// Of DejaVu Sans Mono at the size used here, from its hmtx and hhea tables.
constexpr double advance = 20 * 1233.0 / 2048;
constexpr double ascent = 20 * 1901.0 / 2048;
constexpr double descent = 20 * 483.0 / 2048;

std::string svg(std::string_view body) {
    return fmt::format("<svg width='120' height='60' font-family='DejaVu Sans Mono' font-size='20'>\n{}</svg>", body);
}

Scene parse(std::string_view body, const ReadOptions& options = {}) {
    return parse_scene(svg(body), {"in.svg", options});
}

TEST(SvgText, PutsEachGlyphWhereSvgSays) {
    constexpr double a = advance;
    for (const auto& [body, pens] : std::initializer_list<std::pair<std::string_view, std::vector<Vec2>>>{
             {"<text x='5' y='50%'>\n o <tspan>\to</tspan> </text>", {{5, 30}, {5 + 2 * a, 30}}},
             {"<text xml:space='preserve'> o\n o</text>", {{a, 0}, {4 * a, 0}}},
             {"<text x='1 40' y='2' dx='0 0 1em' dy='1 2'>ooo</text>", {{1, 3}, {40, 5}, {60 + a, 5}}},
             {"<text x='1 40 80'>o<tspan x='50' y='9'>oo</tspan></text>", {{1, 0}, {50, 9}, {80, 9}}},
             {"<text text-anchor='middle' dx='1 4'>oo </text>", {{-1 - a, 0}, {3, 0}}},
             {"<text text-anchor='end'>o<tspan x='50'>o</tspan></text>", {{-a, 0}, {50 - a, 0}}},
             {"<text direction='rtl'>oo</text>", {{-2 * a, 0}, {-a, 0}}},
             {"<text dy='7'>لم ا</text>", {{0, 7}, {2 * a, 7}}},
             {"<text letter-spacing='2' word-spacing='3'>o o</text>", {{0, 0}, {2 * a + 7, 0}}},
             {"<text textLength='100'>ooo</text>", {{0, 0}, {50 - a / 2, 0}, {100 - a, 0}}},
             {"<text textLength='100' lengthAdjust='spacingAndGlyphs'>oo</text>", {{0, 0}, {50, 0}}},
             {"<text dominant-baseline='text-before-edge'>o<tspan alignment-baseline='central'>o</tspan></text>",
              {{0, ascent}, {a, (ascent - descent) / 2}}},
             {"<text><tspan baseline-shift='3'>o<tspan baseline-shift='10%'>o</tspan></tspan>o</text>",
              {{0, -3}, {a, -5}, {2 * a, 0}}},
             {"<text><tspan display='none'>o</tspan><tspan visibility='hidden'>o</tspan>o<title>o</title></text>",
              {{a, 0}}},
             {"<text baseline-shift='3'>o<tspan>o</tspan></text>", {{0, -3}, {a, 0}}},
             {"<desc id='d'>o</desc><text><tref href='#d' x='4'/></text>", {{4, 0}}},
             {"<text writing-mode='tb' dx='0 1'>oo</text>",
              {{(descent - ascent) / 2, 0}, {1 + (descent - ascent) / 2, a}}},
             {"<defs><path id='p' d='M0 0v20M50 0h20' transform='translate(3)'/></defs>"
              "<text dy='-2'><textPath href='#p' startOffset='25%'>ooo</textPath></text>",
              {{5, 10}, {43 + a, -2}}},
             {"<text><textPath path='M0 0h90' side='right'>o</textPath><textPath href='#none'>o</textPath></text>",
              {{90, 0}}},
         }) {
        const Scene scene = parse(body);
        ASSERT_EQ(scene.shapes.size(), pens.size()) << body;
        for (std::size_t i = 0; i < pens.size(); ++i) {
            EXPECT_TRUE(near(scene.shapes[i].transform.shift, pens[i], 1e-3)) << body;
        }
    }
}

TEST(SvgText, FollowsACircleByArcLength) {
    Random random{3};
    for (int i = 0; i < 10; ++i) {
        const double radius = random.between(50, 500);
        const double offset = random.between(0, 200);
        const Scene scene = parse(fmt::format("<defs><circle id='c' r='{}'/></defs>"
                                              "<text><textPath href='#c' startOffset='{}'>ooo</textPath></text>",
                                              radius, offset));
        const Affine& last = scene.shapes.at(2).transform;
        const double angle = (offset + 2.5 * advance) / radius;
        const Vec2 outwards{std::cos(angle), std::sin(angle)};
        EXPECT_TRUE(near(last(Vec2{advance / 40, 0}), outwards * radius, 1e-2));
        EXPECT_TRUE(near(last(Vec2{advance / 40, -1}), outwards * (radius + 20), 1e-2));
    }
}

TEST(SvgText, LooksLikePlainerMarkup) {
    const auto picture = [](std::string_view body) {
        return reference::render(parse(fmt::format("<g transform='translate(10 30)'>{}</g>", body)));
    };
    for (const auto& [body, plain] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
             {"<text style=\"font: italic bold 15pt/2 'No Such', dejavu sans\">AV</text>",
              "<text font-family='DejaVu Sans' font-weight='700' font-style='italic'>AV</text>"},
             {"<text font-family='DejaVu Sans'>A<tspan fill='#010101'>VA</tspan></text>",
              "<text font-family='DejaVu Sans'>AVA</text>"},
             {"<text font-family='DejaVu Sans' style='font-kerning:none'>AV</text>",
              "<text font-family='DejaVu Sans' x='0 13.68'>AV</text>"},
             {"<text style='text-transform:capitalize'>été là</text>", "<text>Été Là</text>"},
             {"<text>a<tspan direction='rtl' unicode-bidi='bidi-override'>bc</tspan>d</text>", "<text>acbd</text>"},
             {"<text rotate='0 90'>ab</text>", "<text>a</text><text transform='translate(12.04) rotate(90)'>b</text>"},
             {"<text><tspan opacity='.5'>ab</tspan></text>", "<text fill-opacity='.5'>ab</text>"},
             {"<text stroke='red' stroke-width='4' paint-order='stroke'>ab</text>",
              "<text stroke='red' stroke-width='4' fill='none'>ab</text><text>ab</text>"},
             {"<text fill='red' text-decoration='overline'><tspan fill='none'>ab</tspan></text>",
              "<path d='M0-18.56h24.08' stroke='red' stroke-width='.88'/>"},
             {"<clipPath id='c'><text>ab</text></clipPath><circle r='99' fill='red' clip-path='url(#c)'/>",
              "<text fill='red'>ab</text>"},
             {"<linearGradient id='g'><stop offset='.5' stop-color='red'/><stop offset='.5'/></linearGradient>"
              "<text fill='url(#g)'>o<tspan>o</tspan></text>",
              "<text><tspan fill='red'>o</tspan>o</text>"},
         }) {
        const Image truth = picture(plain);
        EXPECT_GT(painted_area(truth), 0) << plain;
        EXPECT_TRUE(matches(picture(body), truth)) << body;
    }
}

TEST(SvgText, SharesGlyphsAndNeedsNoLayer) {
    const Scene scene = parse("<text opacity='.5'>oo</text><text y='30' font-size='9'>o</text>");
    EXPECT_EQ(&scene.shapes.at(0).subpaths.at(0).control_points(), &scene.shapes.at(2).subpaths.at(0).control_points());
    EXPECT_EQ(scene.shapes.at(1).fill.value_or(Fill{}).color.a, 0.5F);
    EXPECT_TRUE(scene.groups.empty());
}

TEST(SvgText, ReportsWhatItCannotDraw) {
    std::string warnings;
    const Scene scene =
        parse("<text>&#x378;</text>", {.on_warning = [&](const std::string& text) { warnings += text; }});
    EXPECT_THAT(warnings, AllOf(HasSubstr("in.svg:2: "), HasSubstr("U+0378")));
    EXPECT_EQ(scene.shapes.size(), 1U);
    for (const auto& [body, message] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
             {"<text dx='1e308 1e308'>ab</text>", "must be between"},
             {"<text style='text-shadow:1px 1px red'>a</text>", "text-shadow"},
             {"<style>@font-face{font-family:F;src:url(data:font/ttf,oops)}</style><text font-family='F'>a</text>",
              "embedded data"},
         }) {
        EXPECT_THAT(complaint([&body = body] { return parse(body); }),
                    AllOf(HasSubstr("in.svg:2: "), HasSubstr(message)));
    }
}

using SvgFonts = Workspace;

TEST_F(SvgFonts, AreLoadedOnlyWhenTextUsesThem) {
    std::filesystem::copy_file(FontLibrary{}.primary({.families = {"DejaVu Sans Mono"}}).name(), path("own.ttf"));
    write_file(path("none.conf"), "<fontconfig/>");
    write_file(path("installed.svg"), svg("<text y='30'>ab</text>"));
    write_file(path("own.svg"), svg("<style>@font-face{font-family:Unused;src:url(missing.ttf)}"
                                    "@font-face{font-family:'Own';src:url(a.svg#f) format('svg'),url(own.ttf)}</style>"
                                    "<text y='30' font-family='own'>ab</text>"));
    succeed("curvet render installed.svg -o installed.png --backend reference");
    succeed("FONTCONFIG_FILE=$PWD/none.conf curvet render own.svg -o own.png --backend reference");
    EXPECT_TRUE(read_png("own.png") == read_png("installed.png"));
    EXPECT_THAT(run("FONTCONFIG_FILE=$PWD/none.conf curvet render installed.svg -o a.png --backend reference").err,
                AllOf(HasSubstr("installed.svg:2: "), HasSubstr("none is installed")));

    // Fontconfig complains of a missing configuration as soon as it starts.
    write_file(path("plain.svg"), svg("<circle r='9'/><text> </text>"));
    EXPECT_NE(run("FONTCONFIG_FILE=$PWD/no.conf curvet inspect installed.svg").err, "");
    EXPECT_EQ(run("FONTCONFIG_FILE=$PWD/no.conf curvet inspect plain.svg").err, "");
}

} // namespace
} // namespace curvet::test
