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

TEST(Svg, ReadsLegacyEncodings) {
    const Scene scene = parse_scene("<?xml version='1.0' encoding='windows-1252'?><svg width='9' height='9'>"
                                    "<circle id='\x80' r='1'/><use href='#&#x20AC;'/></svg>",
                                    {"in.svg"});
    EXPECT_EQ(scene.shapes.size(), 2U);
}

TEST(SvgStyle, FollowsTheCascade) {
    for (const std::string_view sheet : {
             "path{stroke-width:2}",
             "*{stroke-width:2}",
             "#p{stroke-width:2} g>.a.b{stroke-width:3}",
             ".a{stroke-width:3} .b{stroke-width:2}",
             "path{stroke-width:2!important} #p{stroke-width:3}",
             "svg path, nothing{stroke-width:2} svg>path{stroke-width:3}",
             "desc+path{stroke-width:2} title+path{stroke-width:3}",
             "title~[d^='M0'][class~=b]{stroke-width:2}",
             "path:nth-child(2n+1):last-child:not(.c){stroke-width:2} path:first-child,#p:hover{stroke-width:3}",
             ":root{--w:1px} path{stroke-width:calc(var(--w) + var(--missing, 1px))}",
             "g{font-size:4px} path{stroke-width:.5em}",
             "path{stroke-width:2; stroke-width:wide} /* path{stroke-width:3} */",
             "@media screen{path{stroke-width:2}} @media print{path{stroke-width:3}}",
             "path{stroke-width:2} @media (prefers-color-scheme:dark){path{stroke-width:3}}",
         }) {
        const Scene scene = parse(fmt::format(
            "<g><title/><desc/><path id='p' class='a b' d='M0 0h1' stroke-width='9'/></g><style>{}</style>", sheet));
        EXPECT_EQ(scene.shapes.at(0).stroke.max_width(), 2) << sheet;
    }
}

TEST(SvgStyle, ReadsCssColours) {
    for (const std::string_view color : {"#0f0", "#00FF00ff", "LIME", "rgb(0 100% 0)", "rgba(0,300,-4,1)",
                                         "hsl(120 100% 50%)", "hsl(-240deg,100%,50%)", "url(#missing) lime"}) {
        const Scene scene = parse(fmt::format("<path d='M0 0h1' stroke='{}'/>", color));
        EXPECT_EQ(scene.shapes.at(0).color.values().front(), (Color{0, 1, 0, 1})) << color;
    }
}

TEST(Svg, PassesOverInvalidValuesAsBrowsersDo) {
    for (const std::string_view body : {
             "<path d='M0 0h5 L1 x'/>",
             "<path d='M0 0h5'/><path d='L1 1'/><circle r='-1'/>",
             "<path d='M0 0h5' stroke-width='-1' stroke='#12' transform='rotate(1,2)' stroke-dasharray='1 -1'/>",
             "<line x1='3 px' x2='5'/>",
             "<polyline points='0 0 5 0 7'/>",
         }) {
        EXPECT_TRUE(parse(body) == parse("<path d='M0 0h5'/>")) << body;
    }
}

TEST(Svg, RefusesWhatItWouldDrawWrongly) {
    for (const auto& [body, feature] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
             {"<filter id='f'><feTurbulence/></filter><circle r='5' filter='url(#f)'/>", "<feTurbulence>"},
             {"<filter id='f'><feOffset in='FillPaint'/></filter><circle r='5' filter='url(#f)'/>", "FillPaint"},
             {"<meshgradient id='m'/><circle r='5' fill='url(#m)'/><circle r='6' fill='url(#m)'/>", "<meshgradient>"},
             {"<foreignObject><p xmlns='http://www.w3.org/1999/xhtml'>a</p></foreignObject>", "<foreignObject>"},
             {"<circle r='5' style='clip-path:circle(40%)'/>", "CSS shape"},
             {"<circle r='5' style='transform:perspective(9px)'/>", "3D transform"},
             {"<style>@media (min-width:9px){circle{fill:red}}</style>", "media query"},
         }) {
        EXPECT_THAT(complaint([&body = body] { return parse(body); }),
                    testing::AllOf(HasSubstr("in.svg:2: "), HasSubstr(feature), HasSubstr("--skip-unsupported")));
        int reports = 0;
        static_cast<void>(parse(body, "", {.on_unsupported = [&](const std::string&) { ++reports; }}));
        EXPECT_EQ(reports, 1) << body;
    }
}

TEST(Svg, IgnoresWhatCannotChangeThePicture) {
    EXPECT_TRUE(parse(R"(<metadata><rdf:RDF xmlns:rdf="urn:rdf"><circle r="5"/></rdf:RDF></metadata>
        <sodipodi:namedview/><filter id="unused"><feTurbulence/></filter><script>go()</script>
        <foreignObject display="none"><p/></foreignObject>)")
                    .shapes.empty());
}

TEST(Svg, NamesTheLineAndTheCause) {
    std::string deep;
    for (int i = 0; i < 1000; ++i) {
        deep += "<g>";
    }
    for (const auto& [body, message] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
             {"\n<path d='M0 0 L1e99 0'/>", "in.svg:3: <path>: a coordinate is beyond"},
             {"<path d='M0 0 A1e200 1e-200 0 0 0 1e100 1'/>", "a coordinate is"},
             {"<g>\n</p>", "in.svg:3: not valid XML: mismatched tag"},
             {deep, "nested more than 256 deep"},
         }) {
        EXPECT_THAT(complaint([&body = body] { return parse(body); }), HasSubstr(message));
    }
    EXPECT_THAT(complaint([] { return parse("", "viewBox='0 0 0 5'"); }), HasSubstr("in.svg:1: <svg>: viewBox"));
    EXPECT_THAT(complaint([] { return parse_scene("<html/>", {"a.SVG"}); }), HasSubstr("not an SVG"));
}

TEST(SvgMarkers, BisectTheirCorners) {
    for (const auto& [data, direction] : std::initializer_list<std::pair<std::string_view, Vec2>>{
             {"M0 0h9v9", {1, 1}}, {"M0 0h-9v-9", {-1, -1}}, {"M0 0h9h-9", {0, 1}}, {"M0 0h-9h9", {0, 1}}}) {
        const Scene scene = parse(fmt::format("<marker id='m' orient='auto'><path d='M0 0h1'/></marker>"
                                              "<path d='{}' marker-mid='url(#m)'/>",
                                              data));
        EXPECT_TRUE(near(scene.shapes.at(1).transform.linear[0], glm::normalize(direction))) << data;
    }
}

TEST(SvgReferences, CyclesEnd) {
    for (const std::string_view cycle : {
             "<use id='a' href='#b'/><use id='b' href='#a'/><circle r='5'/>",
             "<g id='a'><circle r='5'/><use href='#a'/></g>",
             "<linearGradient id='a' href='#b'/><linearGradient id='b' href='#a'/><circle r='5' fill='url(#a)'/>",
             "<pattern id='a' width='1' height='1'><circle r='1' fill='url(#a)'/></pattern><circle r='5' "
             "fill='url(#a)'/>",
             "<mask id='a' mask='url(#a)'><circle r='4' mask='url(#a)'/></mask><circle r='5' mask='url(#a)'/>",
             "<clipPath id='a'><circle r='4' clip-path='url(#a)'/></clipPath><circle r='5' clip-path='url(#a)'/>",
             "<marker id='a'><path d='M0 0h1' stroke='none' marker-end='url(#a)'/></marker><path d='M0 0h9' "
             "marker-end='url(#a)'/>",
             "<circle r='5' style='--a:var(--b);--b:var(--a);stroke-width:var(--a)'/>",
         }) {
        EXPECT_EQ(parse(cycle).shapes.size(), 1U) << cycle;
    }
}

TEST(SvgReferences, ExponentialGrowthIsAnError) {
    // In each step, {0} is its own number and {1} that of the step before.
    const auto doubled = [](std::string_view step) {
        std::string text;
        for (int i = 1; i <= 60; ++i) {
            text += fmt::format(fmt::runtime(step), i, i - 1);
        }
        return text;
    };
    for (const std::string& body : {
             "<defs><g id='n0'/>" + doubled("<g id='n{0}'><use href='#n{1}'/><use href='#n{1}'/></g>") +
                 "</defs><use href='#n60'/>",
             doubled("<marker id='n{0}'><path d='M0 0h1h1h1' stroke='none' marker-mid='url(#n{1})'/></marker>") +
                 "<path d='M0 0h1' marker-end='url(#n60)'/>",
             doubled("<mask id='n{0}'><circle r='4' mask='url(#n{1})'/><circle r='3' mask='url(#n{1})'/></mask>") +
                 "<circle r='5' mask='url(#n60)'/>",
             doubled("<pattern id='n{0}' width='1' height='1'><circle r='4' fill='url(#n{1})' stroke='url(#n{1})'/>"
                     "</pattern>") +
                 "<circle r='5' fill='url(#n60)'/>",
         }) {
        EXPECT_THAT(complaint([&] { return parse(body); }), HasSubstr("too much to draw")) << body.substr(0, 80);
    }
    const std::string entities = "<!DOCTYPE svg [<!ENTITY n0 'ha'>" + doubled("<!ENTITY n{0} '&n{1};&n{1};'>") + "]>";
    EXPECT_THAT(complaint([&] { return parse_scene(entities + "<svg><desc>&n60;</desc></svg>", {"in.svg"}); }),
                HasSubstr("amplification"));
}

TEST(SvgReferences, UsesShareTheirPoints) {
    const Scene scene = parse("<defs><path id='p' d='M0 0h1v1'/></defs><use href='#p'/><use href='#p' x='5'/>");
    EXPECT_EQ(&scene.shapes.at(0).subpaths.at(0).control_points(), &scene.shapes.at(1).subpaths.at(0).control_points());
}

TEST(SvgGroups, AreMadeOnlyWhereNeeded) {
    constexpr std::string_view clips = "<clipPath id='box'><rect width='50' height='50'/></clipPath>"
                                       "<clipPath id='disc'><circle r='9'/></clipPath>";
    for (const auto& [body, groups] : std::initializer_list<std::pair<std::string_view, std::size_t>>{
             {"<g opacity='.5'><circle r='5' opacity='.5'/></g>", 0},
             {"<circle r='5' fill='red' opacity='.5'/>", 1},
             {"<g opacity='.5'><circle r='5'/><circle r='6'/></g>", 1},
             {"<circle cx='20' cy='20' r='5' clip-path='url(#box)'/>", 0},
             {"<svg width='50' height='50'><circle cx='20' cy='20' r='5'/></svg>", 0},
             {"<circle r='5' clip-path='url(#box)'/><circle r='6' clip-path='url(#box)'/>", 1},
             {"<circle r='5' clip-path='url(#disc)'/><circle r='6'/><circle r='7' clip-path='url(#disc)'/>", 2},
             {"<g opacity='.5'><g clip-path='url(#disc)'><circle r='5'/><circle r='6'/></g></g>", 1},
         }) {
        EXPECT_EQ(parse(fmt::format("{}{}", clips, body)).groups.size(), groups) << body;
    }
}

} // namespace
} // namespace curvet::test
