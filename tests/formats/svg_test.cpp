#include "curvet/curves/arc_length.hpp"
#include "curvet/formats/read_scene.hpp"
#include "support/matchers.hpp"
#include "support/random.hpp"

#include <fmt/format.h>

#include <numbers>

namespace curvet::test {
namespace {

using std::numbers::pi;
using testing::HasSubstr;

Scene parse(std::string_view body, std::string_view root = R"(width="200" height="100")",
            const ReadOptions& options = {}) {
    return parse_scene(
        fmt::format("<svg xmlns='http://www.w3.org/2000/svg' fill='none' stroke='black' {}>\n{}</svg>", root, body),
        {"in.svg", options});
}

std::vector<Path3> subpaths(std::string_view data) {
    return parse(fmt::format("<path d='{}'/>", data)).shapes.at(0).subpaths;
}

double length_of(std::string_view element) { return arc_length(parse(element).shapes.at(0).subpaths.at(0)); }

TEST(SvgPath, ShortFormsEqualLongOnes) {
    for (const auto& [brief, plain] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
             {"m1 2 3 4h5v-6H0V1z", "M1 2 L4 6 L9 6 L9 0 L0 0 L0 1 Z"},
             {"M.5.5-1-1,1e1+2", "M 0.5 0.5 L -1 -1 L 10 2"},
             {"M0 0c1 2 3 4 6 6s3 1 4 0", "M0 0 C1 2 3 4 6 6 C9 8 9 7 10 6"},
             {"M0 0q3 6 6 0t6 0", "M0 0 Q3 6 6 0 Q9 -6 12 0"},
             {"M0 0L1 1S4 4 5 0", "M0 0 L1 1 C1 1 4 4 5 0"},
             {"M0 0a5 5 0 016 0", "M0 0 A 5 5 0 0 1 6 0"},
             {"M1 1L5 1 5 5zl0 9", "M1 1 L5 1 L5 5 Z M1 1 L1 10"},
             {"M9 9M0 0A0 5 0 0 0 3 3A2 2 0 0 0 3 3", "M0 0 L3 3"},
         }) {
        EXPECT_TRUE(subpaths(brief) == subpaths(plain)) << brief;
    }
}

TEST(SvgPath, ArcsStayOnTheirEllipse) {
    Random random{8};
    for (int i = 0; i < 200; ++i) {
        const Vec2 radii = random.point(1, 300);
        const double degrees = random.between(-180, 180);
        const Affine ellipse = Affine::rotate(degrees * pi / 180) * Affine::scale(radii);
        const double from = random.between(0, 6);
        const double sweep = random.between(-6, 6);
        const auto at = [&](double angle) { return ellipse(Vec2{std::cos(angle), std::sin(angle)}); };
        const Path2 arc =
            plan(subpaths(fmt::format("M{} {}A{} {} {} {:d} {:d} {} {}", at(from).x, at(from).y, radii.x, radii.y,
                                      degrees, std::abs(sweep) > pi, sweep > 0, at(from + sweep).x, at(from + sweep).y))
                     .front());
        const auto count = static_cast<double>(arc.segment_count());
        for (std::size_t k = 0; k < arc.segment_count(); ++k) {
            EXPECT_TRUE(near(arc.segment(k)(0.5), at(from + sweep * (static_cast<double>(k) + 0.5) / count), 1e-4));
            EXPECT_NEAR(glm::length(ellipse.inverse()(arc.segment(k)(0.21))), 1, 1e-4 / std::max(radii.x, radii.y));
        }
    }
    EXPECT_NEAR(length_of("<path d='M0 0A1 1 0 0 1 20 0'/>"), 10 * pi, 1e-3);
}

TEST(SvgPath, ClosesOverRoundingWithoutALine) {
    EXPECT_EQ(subpaths("M0 0l0.1 5l0.2 -2l-0.3 -3z").front().segment_count(), 3U);
}

TEST(SvgShapes, HaveTheirPerimeters) {
    EXPECT_NEAR(length_of("<line x2='30' y2='40%'/>"), 50, 1e-9);
    EXPECT_NEAR(length_of("<polyline points='0,0 3,0 3,4'/>"), 7, 1e-9);
    EXPECT_NEAR(length_of("<polygon points='0,0 3,0 3,4'/>"), 12, 1e-9);
    EXPECT_NEAR(length_of("<rect x='5' width='1in' height='3pt'/>"), 200, 1e-9);
    EXPECT_NEAR(length_of("<rect width='30' height='10' rx='2'/>"), 64 + 4 * pi, 1e-3);
    EXPECT_NEAR(length_of("<rect width='10' height='10' ry='99'/>"), 10 * pi, 1e-3);
    EXPECT_NEAR(length_of("<circle cx='4' r='7'/>"), 14 * pi, 1e-3);
    EXPECT_NEAR(length_of("<ellipse rx='5' ry='3'/>"), 25.527, 1e-3);
    EXPECT_TRUE(parse("<circle r='0'/><rect width='4'/><path d=''/>").shapes.empty());
}

TEST(SvgStyle, IsInheritedAndOverridden) {
    const Shape shape =
        parse(R"svg(<g color="blue" stroke="currentColor" stroke-width="1" stroke-linecap="round" opacity="50%"
        stroke-dasharray="1, 2 3" transform="translate(10) rotate(90 1 1)">
        <path d="M0 0h8" stroke-width="2" stroke-opacity=".5" pathLength="4" transform="scale(2,3)"
              style="/* a; note */ STROKE-WIDTH : 3mm !important; stroke-linejoin: bevel; stroke-linecap: inherit; stroke-dashoffset: 1"/>
        <path d="M0 0h1" display="none"/><path d="M0 0h1" visibility="hidden"/></g>
        <defs><path d="M0 0h1"/></defs><title>t</title><x:note xmlns:x="urn:editor"/>)svg")
            .shapes.at(0);
    EXPECT_NEAR(shape.stroke.max_width(), 3 * 96 / 25.4, 1e-12);
    EXPECT_EQ(shape.stroke.cap, Cap::round);
    EXPECT_EQ(shape.stroke.join, Join::bevel);
    EXPECT_THAT(shape.stroke.dash, testing::Pointwise(testing::DoubleNear(1e-12), {2, 4, 6}));
    EXPECT_NEAR(shape.stroke.dash_offset, 2, 1e-12);
    EXPECT_EQ(shape.color.values().front(), (Color{0, 0, 1, 0.25F}));
    EXPECT_TRUE(near(shape.transform(Vec2{1, 1}), {9, 2}));
}

TEST(SvgCanvas, FollowsTheViewBox) {
    const auto corner = [](std::string_view aspect) {
        return parse("", fmt::format("width='200' height='100' viewBox='5 5 10 10' preserveAspectRatio='{}'", aspect))
            .view(Vec2{15, 15});
    };
    EXPECT_TRUE(near(corner(""), {150, 100}));
    EXPECT_TRUE(near(corner("xMinYMin"), {100, 100}));
    EXPECT_TRUE(near(corner("xMaxYMin slice"), {200, 200}));
    EXPECT_TRUE(near(corner("none"), {200, 100}));
    EXPECT_EQ(parse("", "width='100%' viewBox='0 0 24 12'").size, Vec2(24, 12));
    EXPECT_EQ(parse("", "height='48' viewBox='0,0,24,12'").size, Vec2(96, 48));
    EXPECT_EQ(parse("<path d='M5 5H30V9'/>", "").size, Vec2(30.5, 9.5));
}

TEST(Svg, ReadsEntitiesAndAMissingNamespace) {
    const Scene scene = parse_scene(R"(<?xml version="1.0"?><!DOCTYPE svg [<!ENTITY w "7">]>
        <svg width="9" height="9"><line x2="5" stroke="red" stroke-width="&w;"/></svg>)",
                                    {"<stdin>"});
    EXPECT_EQ(scene.shapes.at(0).stroke.max_width(), 7);
}

TEST(Svg, RefusesWhatItWouldDrawWrongly) {
    for (const std::string_view body : {
             "<rect width='9' height='9' fill='red'/>",
             "<text>a</text>",
             "<use href='#a'/>",
             "<image/>",
             "<svg/>",
             "<defs><style>path{stroke:red}</style></defs>",
             "<g clip-path='url(#c)'/>",
             "<g style='transform:scale(2)'/>",
             "<path d='M0 0h1' stroke='url(#g)'/>",
             "<path d='M0 0h1' marker-end='url(#m)'/>",
             "<path d='M0 0h1' vector-effect='non-scaling-stroke'/>",
             "<g opacity='.5'><path d='M0 0h1'/><path d='M0 0v1'/></g>",
         }) {
        EXPECT_THAT(complaint([&] { return parse(body); }),
                    testing::AllOf(HasSubstr("in.svg:2: "), HasSubstr("is not supported")));
        int reports = 0;
        static_cast<void>(parse(body, "", {.on_unsupported = [&](const std::string&) { ++reports; }}));
        EXPECT_EQ(reports, 1) << body;
    }
}

TEST(Svg, AcceptsFillsThatCannotShow) {
    EXPECT_EQ(parse("<path d='M0 0L3 3 9 9' fill='red'/>").shapes.size(), 1U);
    EXPECT_EQ(parse("<circle r='.5' fill='red' stroke-width='2' stroke-linejoin='round'/>").shapes.size(), 1U);
    EXPECT_THAT(
        complaint([] { return parse("<circle r='1.1' fill='red' stroke-width='2' stroke-linejoin='round'/>"); }),
        HasSubstr("filling"));
}

TEST(Svg, NamesTheLineAndTheCause) {
    std::string deep;
    for (int i = 0; i < 1000; ++i) {
        deep += "<g>";
    }
    for (const auto& [body, message] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
             {"\n<path d='M0 0 L1 x'/>", "in.svg:3: <path>: d: expected a number at 'x'"},
             {"<path d='L1 1'/>", "expected M or m"},
             {"<path d='M0 0 Z 4'/>", "expected a path command"},
             {"<path d='M0 0 L1e99 0'/>", "but must be between"},
             {"<path d='M0 0 A1e200 1e-200 0 0 0 1e100 1'/>", "a coordinate is"},
             {"<line stroke-width='-1'/>", "the stroke width is -1"},
             {"<line stroke='#12'/>", "stroke: '#12' is not a colour"},
             {"<line x1='3 px'/>", "x1: '3 px' is not a length"},
             {"<g transform='rotate(1,2)'/>", "is not a transform"},
             {"<circle r='-1'/>", "negative"},
             {"<g>\n</p>", "in.svg:3: not valid XML: mismatched tag"},
             {deep, "nested more than 256 deep"},
         }) {
        EXPECT_THAT(complaint([&body = body] { return parse(body); }), HasSubstr(message));
    }
    EXPECT_THAT(complaint([] { return parse("", "viewBox='0 0 0 5'"); }), HasSubstr("in.svg:1: <svg>: viewBox"));
    EXPECT_THAT(complaint([] { return parse_scene("<html/>", {"a.SVG"}); }), HasSubstr("not an SVG"));
}

} // namespace
} // namespace curvet::test
