#include "cli/workspace.hpp"
#include "curvet/formats/files.hpp"
#include "curvet/formats/png.hpp"
#include "curvet/formats/read_scene.hpp"
#include "curvet/reference/render.hpp"
#include "support/matchers.hpp"
#include "support/pictures.hpp"
#include "support/random.hpp"

#include <fmt/format.h>

namespace curvet::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string svg(std::string_view body) {
    return fmt::format("<svg xmlns='http://www.w3.org/2000/svg' width='40' height='40'>\n{}</svg>", body);
}

Image picture(std::string_view body) {
    const Scene scene = parse_scene(svg(body), {"in.svg"});
    return reference::render(scene, viewport_of(scene, {}));
}

/// Markup that uses a feature, and plainer markup for the same picture.
using Alike = std::initializer_list<std::pair<std::string_view, std::string_view>>;

void expect_alike(Alike cases) {
    for (const auto& [body, plain] : cases) {
        const Image truth = picture(plain);
        EXPECT_GT(painted_area(truth), 0) << plain;
        EXPECT_TRUE(matches(picture(body), truth)) << body;
    }
}

TEST(SvgPictures, Structure) {
    expect_alike({
        {"<defs><rect id='r' width='4' height='2'/></defs><use href='#r' x='1' transform='scale(5)' fill='red'/>",
         "<path d='M5 0h20v10H5' fill='red'/>"},
        {"<symbol id='s' viewBox='0 0 1 1'><rect width='9' height='9'/></symbol>"
         "<use xlink:href='#s' y='5' width='10' height='10'/>",
         "<path d='M0 5h10v10H0'/>"},
        {"<svg x='10' width='20' height='10' viewBox='0 0 2 2'><rect width='100%' height='50%'/></svg>",
         "<path d='M15 0h10v5H15'/>"},
        {"<svg width='5' height='5' overflow='visible'><circle r='20'/></svg>", "<circle r='20'/>"},
        {"<switch><circle r='5' systemLanguage='fr'/><foreignObject requiredExtensions='x'><p/></foreignObject>"
         "<circle r='9' systemLanguage='de, en-GB'/><circle r='20'/></switch>",
         "<circle r='9'/>"},
        {"<rect x='10' y='15' width='20' height='10' "
         "style='transform:rotate(.25turn);transform-origin:center;transform-box:fill-box'/>",
         "<path d='M15 10h10v20H15'/>"},
        {"<image x='10' width='20' href=\"data:image/svg+xml,%3Csvg viewBox='0 0 2 1'%3E%3Ccircle "
         "r='9'/%3E%3C/svg%3E\"/>",
         "<path d='M10 0h20v10H10'/>"},
    });
}

TEST(SvgPictures, Painting) {
    expect_alike({
        {"<path d='M0 0h30v30H0zM10 10h10v10H10z' fill-rule='evenodd'/>", "<path d='M0 0h30v30H0zM10 10v10h10V10z'/>"},
        {"<circle r='20' stroke='red' stroke-width='8' paint-order='stroke'/>",
         "<circle r='24' fill='red'/><circle r='20'/>"},
        {"<path d='M1 0v4' transform='scale(10 5)' stroke='red' stroke-width='4' vector-effect='non-scaling-stroke'/>",
         "<path d='M8 0h4v20H8' fill='red'/>"},
        {"<marker id='m' orient='auto-start-reverse' refY='1' markerHeight='2'>"
         "<rect width='9' height='9' fill='context-stroke'/></marker>"
         "<path d='M20 15v10' stroke='red' stroke-width='2' style='marker:url(#m)'/>",
         "<path d='M18 9h4v6h-4zM19 15h2v10h-2zM18 25h4v6h-4z' fill='red'/>"},
        {"<rect width='9' height='9' fill='yellow'/><rect width='9' height='9' fill='cyan' "
         "style='mix-blend-mode:multiply'/>",
         "<rect width='9' height='9' fill='lime'/>"},
        {"<rect width='9' height='9' fill='yellow'/>"
         "<g style='isolation:isolate'><rect width='9' height='9' fill='cyan' style='mix-blend-mode:multiply'/></g>",
         "<rect width='9' height='9' fill='cyan'/>"},
    });
}

TEST(SvgPictures, PaintServers) {
    expect_alike({
        {"<linearGradient id='a' x2='50%' spreadMethod='reflect'><stop offset='.5' stop-color='red'/>"
         "<stop stop-opacity='0' stop-color='red'/></linearGradient>"
         "<linearGradient id='b' href='#a' gradientTransform='rotate(90)'/><rect width='9' height='40' "
         "fill='url(#b)'/>",
         "<path d='M0 0h9v10H0zM0 30h9v10H0z' fill='red'/>"},
        {"<radialGradient id='a' gradientUnits='userSpaceOnUse' r='30'><stop offset='50%'/>"
         "<stop offset='50%' stop-opacity='0'/></radialGradient><rect width='40' height='40' fill='url(#a)'/>",
         "<circle cx='20' cy='20' r='15'/>"},
        {"<pattern id='a' width='.5' height='1' viewBox='0 0 2 1'><rect width='1' height='1'/></pattern>"
         "<rect width='40' height='10' fill='url(#a)'/>",
         "<path d='M0 0h10v10H0zM20 0h10v10H20z'/>"},
    });
}

TEST(SvgPictures, ClipsMasksAndFilters) {
    expect_alike({
        {"<clipPath id='c' clipPathUnits='objectBoundingBox'><circle cx='.5' cy='.5' r='.25' fill='none'/></clipPath>"
         "<rect width='40' height='20' clip-path='url(#c)'/>",
         "<ellipse cx='20' cy='10' rx='10' ry='5'/>"},
        {"<mask id='m' width='.6'><rect width='40' height='9' fill='lime'/></mask>"
         "<rect width='40' height='20' mask='url(#m)'/>",
         "<rect width='20' height='9' opacity='.7154'/>"},
        {"<filter id='f' width='3'><feFlood flood-color='red'/><feComposite in2='SourceAlpha' operator='in'/>"
         "<feOffset dx='5' result='moved'/><feMerge><feMergeNode in='moved'/><feMergeNode "
         "in='SourceGraphic'/></feMerge>"
         "</filter><rect width='10' height='10' filter='url(#f)'/>",
         "<rect width='15' height='10' fill='red'/><rect width='10' height='10'/>"},
        {"<filter id='f' width='3'><feDropShadow dx='5' dy='0' stdDeviation='0' flood-color='red'/></filter>"
         "<rect width='10' height='10' filter='url(#f)'/>",
         "<rect width='15' height='10' fill='red'/><rect width='10' height='10'/>"},
        {"<filter id='f'><feColorMatrix values='0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 0 0 0 1 0'/>"
         "<feBlend in2='SourceGraphic' mode='screen'/></filter><rect width='9' height='9' fill='red' "
         "filter='url(#f)'/>",
         "<rect width='9' height='9' fill='yellow'/>"},
        {"<filter id='f' x='-1' y='-1' width='3' height='3' primitiveUnits='objectBoundingBox'>"
         "<feGaussianBlur stdDeviation='.2'/></filter><rect x='15' y='15' width='10' height='10' filter='url(#f)'/>",
         "<rect x='15' y='15' width='10' height='10' style='filter:blur(2px)'/>"},
    });
}

/// Whole-pixel boxes, so that only a wrong grouping can change the picture.
std::string random_layers(Random& random, int depth) {
    constexpr std::array effects{"",
                                 "opacity='.5'",
                                 "clip-path='url(#a)'",
                                 "clip-path='url(#a)'",
                                 "clip-path='url(#b)'",
                                 "style='mix-blend-mode:difference'"};
    std::string text;
    for (std::size_t count = 1 + random.below(3); count > 0; --count) {
        const char* effect = effects.at(random.below(effects.size()));
        text += depth > 0 && random.chance(0.5)
                    ? fmt::format("<g {}>@{}</g>", effect, random_layers(random, depth - 1))
                    : fmt::format("<g {}>@<rect x='{}' y='{}' width='12' height='12' fill='#{:06x}'/></g>", effect,
                                  random.below(28), random.below(28), random.below(1 << 24));
    }
    return text;
}

TEST(SvgPictures, SparingGroupsChangesNothing) {
    constexpr std::string_view clips = "<clipPath id='a'><rect width='30' height='25'/></clipPath>"
                                       "<clipPath id='b'><path d='M5 5h30v10H20v20H5'/></clipPath>";
    // Ink that no clip contains, and that is never alone, leaves the reader no group to spare.
    constexpr std::string_view unseen = "<path d='M-9-9h1v1zM50 50h1v1z'/>";
    Random random{5};
    for (int i = 0; i < 150; ++i) {
        std::string spared{clips};
        std::string whole{clips};
        for (const char letter : random_layers(random, 2)) {
            spared += letter == '@' ? ' ' : letter;
            whole += letter == '@' ? unseen : std::string_view{&letter, 1};
        }
        EXPECT_TRUE(matches(picture(spared), picture(whole))) << spared;
    }
}

class SvgFiles : public Workspace {
protected:
    void SetUp() override {
        Workspace::SetUp();
        std::filesystem::create_directories(path("art/parts"));
        write_png(path("art/parts/red dot.png"), picture("<rect width='40' height='40' fill='red'/>"));
        write_png(path("private.png"), picture("<rect width='40' height='40' fill='blue'/>"));
    }

    [[nodiscard]] Outcome render(std::string_view body, std::string_view options = "") const {
        write_file(path("art/in.svg"), svg(body));
        return run(fmt::format("curvet render art/in.svg -o out.png --backend reference {}", options));
    }

    [[nodiscard]] Rgba8 middle() const { return read_png("out.png").at(20, 20); }
};

TEST_F(SvgFiles, AreReadFromTheirOwnFolder) {
    write_file(path("art/parts/red.css"), "circle{fill:red}");
    write_file(path("art/parts/kit.svg"), svg("<image id='dot' href='red dot.png'/>"));
    for (const std::string_view body : {"<image href='parts/red%20dot.png'/>", "<use href='parts/kit.svg#dot'/>",
                                        "<style>@import 'parts/red.css';</style><circle r='40'/>"}) {
        ASSERT_EQ(render(body).err, "");
        EXPECT_EQ(middle(), Rgba8(255, 0, 0, 255)) << body;
    }
    succeed("gzip -c art/in.svg >art/in.svgz && curvet render art/in.svgz -o z.png --backend reference && cmp z.png "
            "out.png");
}

TEST_F(SvgFiles, OutsideItNeedTheResourceRoot) {
    std::filesystem::create_symlink("../private.png", path("art/link.png"));
    const std::string absolute = path("private.png").string();
    for (const std::string& address : std::vector<std::string>{"../private.png", "parts/%2e%2e/%2e%2e/private.png",
                                                               "link.png", absolute, "file://" + absolute}) {
        const std::string body = fmt::format("<image href='{}'/>", address);
        const Outcome refused = render(body, "--skip-unsupported");
        EXPECT_EQ(refused.status, 2) << address;
        EXPECT_THAT(refused.err, AllOf(HasSubstr("in.svg:2: "), HasSubstr("--resource-root")));
        ASSERT_EQ(render(body, "--resource-root .").err, "");
        EXPECT_EQ(middle(), Rgba8(0, 0, 255, 255)) << address;
    }
    for (const std::string_view body : {"<use href='../a.svg#a'/>", "<style>@import url(../a.css);</style>",
                                        "<circle r='5' fill='url(../a.svg#a)'/>"}) {
        EXPECT_THAT(render(body).err, HasSubstr("--resource-root")) << body;
    }
}

TEST_F(SvgFiles, ThatCannotBeHadAreRefusedOrSkipped) {
    write_file(path("art/broken.png"), "not a picture");
    for (const auto& [address, reason] : Alike{{"https://example.invalid/a.png", "never uses the network"},
                                               {"missing.png", "No such file"},
                                               {"broken.png", "broken.png"}}) {
        const std::string body = fmt::format("<image href='{}'/><circle r='40'/>", address);
        const Outcome refused = render(body);
        EXPECT_EQ(refused.status, 2);
        EXPECT_THAT(refused.err, AllOf(HasSubstr("in.svg:2: "), HasSubstr(reason)));
        EXPECT_THAT(render(body, "--skip-unsupported").err, HasSubstr("left out"));
        EXPECT_EQ(middle(), Rgba8(0, 0, 0, 255));
    }
}

TEST_F(SvgFiles, ExternalEntitiesAreNotRead) {
    write_file(path("art/part.xml"), "<circle r='40'/>");
    write_file(path("art/in.svg"), "<!DOCTYPE svg [<!ENTITY part SYSTEM 'part.xml'>]>" + svg("&part;"));
    EXPECT_THAT(complaint([&] { return read_scene(path("art/in.svg")); }),
                AllOf(HasSubstr("in.svg:2: "), HasSubstr("external entity")));
}

TEST_F(SvgFiles, ABatchListsItsFailures) {
    write_file(path("a.svg"), "<svg>");
    write_file(path("b.svg"), svg("<circle r='40'/>"));
    const Outcome outcome = run("curvet render a.svg b.svg c.svg -o out --backend reference");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("drew 1 of 3 files; these failed:\n  a.svg\n  c.svg\n"));
    EXPECT_EQ(read_png("out/b.png").at(20, 20).a, 255);
}

} // namespace
} // namespace curvet::test
