#include "curvet/formats/files.hpp"
#include "curvet/reference/render.hpp"
#include "curvet/text/control_points.hpp"
#include "curvet/text/layout.hpp"
#include "curvet/validate/picture_errors.hpp"
#include "support/fonts.hpp"
#include "support/matchers.hpp"

#include <numbers>
#include <random>

namespace curvet::test {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;

class Text : public testing::Test {
protected:
    TextStyle in(const char* file, double size = 100) { return {.font = {.font = library.open(file)}, .size = size}; }

    Paragraph shape(std::u32string_view characters, const TextStyle& style, Direction direction = {}) {
        return shape_paragraph(characters, std::array{StyledRange{characters.size(), style}}, library, direction);
    }

    TextBlock layout(std::string_view utf8, const TextOptions& options) { return layout_text(utf8, options, library); }

    std::string file_of(std::string_view family, const FontTraits& traits = {}) {
        const std::optional<Font> font = library.find(family, traits);
        return font ? font->name() : "(none)";
    }

    FontLibrary library;
};

std::vector<std::size_t> clusters(const Paragraph& paragraph) {
    std::vector<std::size_t> indices;
    std::ranges::transform(paragraph.glyphs, std::back_inserter(indices), &ShapedGlyph::cluster);
    return indices;
}

Image picture(Artwork art) {
    Scene scene{.size = {400, 200}, .view = Affine::translate({20, 130})};
    append(scene, std::move(art));
    return reference::render(scene, viewport_of(scene));
}

int greatest_alpha(const Image& image) {
    return std::ranges::max(image.pixels(), {}, [](Rgba8 p) { return p.a; }).a;
}

/// Of the contours, by Green's theorem on short chords. It is positive if they run clockwise with y down.
double signed_area(const Glyph& glyph) {
    double area = 0;
    for (const Path3& contour : glyph.contours) {
        for (std::size_t i = 0; i < contour.segment_count(); ++i) {
            const Cubic2 segment = plan(contour.segment(i));
            for (int step = 0; step < 16; ++step) {
                area += cross(segment(step / 16.0), segment((step + 1) / 16.0)) / 2;
            }
        }
    }
    return area;
}

TEST_F(Text, GivesTheMetricsAndOutlinesInTheFile) {
    const Font font = Font::open(fonts::dejavu);
    EXPECT_EQ(font.metrics().ascent, 1901.0 / 2048);
    EXPECT_EQ(font.metrics().descent, 483.0 / 2048);
    EXPECT_EQ(font.metrics().x_height, 1120.0 / 2048);
    EXPECT_EQ(font.metrics().underline_thickness, 90.0 / 2048);
    EXPECT_EQ(font.metrics().strikeout_height, 530.0 / 2048);
    const std::vector<RunGlyph> letter = font.shape({.paragraph = U"I", .end = 1});
    ASSERT_EQ(letter.size(), 1);
    EXPECT_EQ(letter[0].advance, 604.0 / 2048);
    EXPECT_EQ(font.glyph(letter[0].id).bounds, (Box2{Vec2{201, -1493} / 2048.0, Vec2{403, 0} / 2048.0}));
}

TEST_F(Text, WindsEveryKindOfFontTheSameWay) {
    for (const char* file : {fonts::dejavu, fonts::cff, fonts::variable, fonts::collection}) {
        for (const PlacedGlyph& placed : layout("Bog8", {in(file)}).glyphs) {
            EXPECT_GT(signed_area(placed.glyph()), 0.05) << file;
        }
    }
}

TEST_F(Text, ReadsWebFontsAsThePlainOne) {
    const Image plain = picture(draw_glyphs(layout("a != b", {in(fonts::fira)}).glyphs));
    for (const char* file : {fonts::fira_woff, fonts::fira_woff2}) {
        const TextStyle from_bytes{.font = {.font = Font::from_bytes(read_file(file), "web")}, .size = 100};
        EXPECT_TRUE(compare(picture(draw_glyphs(layout("a != b", {in(file)}).glyphs)), plain).acceptable());
        EXPECT_TRUE(compare(picture(draw_glyphs(layout("a != b", {from_bytes}).glyphs)), plain).acceptable());
    }
}

TEST_F(Text, OpensEachFaceOfACollection) {
    const auto advance = [](int face, std::u32string_view letter) {
        return Font::open(fonts::collection, face).shape({.paragraph = letter, .end = 1}).at(0).advance;
    };
    EXPECT_LT(advance(0, U"i"), advance(0, U"m"));
    EXPECT_EQ(advance(1, U"i"), advance(1, U"m"));
    EXPECT_THAT(complaint([] { return Font::open(fonts::collection, 2); }), HasSubstr("no face 2; the last is 1"));
}

TEST_F(Text, RefusesAFontThatIsCutShort) {
    for (const char* file : {fonts::dejavu, fonts::cff, fonts::variable, fonts::fira_woff, fonts::fira_woff2}) {
        const std::string bytes = read_file(file);
        for (const std::size_t percent : {0U, 1U, 50U, 99U}) {
            const std::string part = bytes.substr(0, bytes.size() * percent / 100);
            EXPECT_THAT(complaint([&] { return Font::from_bytes(part, "cut"); }),
                        testing::AllOf(testing::StartsWith("cut: "), HasSubstr("damaged")))
                << file << " at " << percent;
        }
    }
}

TEST_F(Text, DrawsOrRefusesAFontWithRandomBytes) {
    std::mt19937 random{1}; // NOLINT(bugprone-random-generator-seed): the test must repeat.
    int refused = 0;
    for (int round = 0; round < 40; ++round) {
        std::string bytes = read_file(round % 2 == 0 ? fonts::cff : fonts::fira);
        for (int i = 0; i < 100 * round; ++i) {
            bytes[random() % bytes.size()] = static_cast<char>(random());
        }
        const std::string outcome = complaint([&] {
            const TextStyle style{.font = {.font = Font::from_bytes(bytes, "noisy")}};
            check(Scene{.shapes = draw_glyphs(layout("The quick brown fox", {style}).glyphs).shapes});
            return 0;
        });
        EXPECT_THAT(outcome, testing::AnyOf("(accepted)", testing::StartsWith("noisy: ")));
        refused += outcome == "(accepted)" ? 0 : 1;
    }
    EXPECT_GT(refused, 0);
}

TEST_F(Text, ChoosesFacesAsCssDoes) {
    EXPECT_THAT(file_of("cantarell"), EndsWith("Cantarell-Regular.otf"));
    EXPECT_THAT(file_of("Cantarell", {.weight = 500}), EndsWith("Cantarell-Regular.otf"));
    EXPECT_THAT(file_of("Cantarell", {.weight = 510}), EndsWith("Cantarell-Bold.otf"));
    EXPECT_THAT(file_of("Cantarell", {.weight = 390}), EndsWith("Cantarell-Light.otf"));
    EXPECT_THAT(file_of("Fira Code", {.weight = 480}), HasSubstr("FiraCode-Medium"));
    EXPECT_THAT(file_of("Amiri", {.weight = 700, .style = FontStyle::italic}), EndsWith("Amiri-BoldSlanted.ttf"));
    EXPECT_EQ(file_of("Cantarel"), "(none)");
    EXPECT_NE(file_of("monospace"), file_of("serif"));
    EXPECT_THAT(library.primary({.families = {"Cantarel", "Amiri"}}).name(), HasSubstr("Amiri-Regular"));
    library.add("Cantarell", library.open(fonts::arabic));
    EXPECT_EQ(file_of("Cantarell"), fonts::arabic);
}

TEST_F(Text, SetsTheAxesOfAVariableFont) {
    const auto weight_of = [&](const FontChoice& choice) { return library.primary(choice).axes().at(0).value; };
    EXPECT_EQ(weight_of({.families = {"Inter"}, .traits = {.weight = 650}}), 650);
    EXPECT_EQ(weight_of({.families = {"Inter"}, .traits = {.weight = 650}, .variations = {{"wght", 2000}}}), 900);
    TextStyle style = in(fonts::variable);
    const PlacedGlyph regular = layout("l", {style}).glyphs.at(0);
    style.font.variations = {{"wght", 900}};
    const PlacedGlyph heavy = layout("l", {style}).glyphs.at(0);
    EXPECT_GT(signed_area(heavy.glyph()), 2 * signed_area(regular.glyph()));
    EXPECT_EQ(&layout("l", {style}).glyphs.at(0).glyph(), &heavy.glyph());
}

TEST_F(Text, KernsAndLigatesUnlessToldNotTo) {
    TextStyle style = in(fonts::dejavu);
    const double apart = shape(U"A", style).advance() + shape(U"V", style).advance();
    EXPECT_LT(shape(U"AV", style).advance(), apart - 5);
    EXPECT_THAT(clusters(shape(U"fin", style)), ElementsAre(0, 2));
    style.features = {{"liga", 0}, {"kern", 0}};
    EXPECT_EQ(shape(U"AV", style).advance(), apart);
    EXPECT_THAT(clusters(shape(U"fin", style)), ElementsAre(0, 1, 2));
}

TEST_F(Text, SpacesClustersButNotJoinedLetters) {
    TextStyle style = in(fonts::dejavu);
    style.features = {{"liga", 0}};
    const double latin = shape(U"fix\u0301 a", style).advance();
    const double arabic = shape(U"سلم", style).advance();
    style = {.font = style.font, .size = 100, .letter_spacing = 10, .word_spacing = 3};
    EXPECT_DOUBLE_EQ(shape(U"fix\u0301 a", style).advance(), latin + 43);
    EXPECT_EQ(shape(U"سلم", style).advance(), arabic);
}

TEST_F(Text, OrdersMixedDirections) {
    const TextStyle style = in(fonts::dejavu);
    EXPECT_THAT(clusters(shape(U"a אב 12 ג b", style)), ElementsAre(0, 1, 8, 7, 5, 6, 4, 3, 2, 9, 10));
    EXPECT_THAT(clusters(shape(U"אב cd!", style)), ElementsAre(5, 3, 4, 2, 1, 0));
    EXPECT_THAT(clusters(shape(U"אב cd!", style, Direction::ltr)), ElementsAre(1, 0, 2, 3, 4, 5));
    EXPECT_EQ(shape(U"א(", style).glyphs.at(0).id, shape(U")", style).glyphs.at(0).id);
    EXPECT_THAT(shape(U"", style).glyphs, IsEmpty());
}

TEST_F(Text, JoinsLettersAcrossRanges) {
    const Paragraph whole = shape(U"سلم", in(fonts::dejavu));
    const std::array ranges{StyledRange{1, in(fonts::dejavu)}, StyledRange{2, in(fonts::dejavu, 50)}};
    const Paragraph split = shape_paragraph(U"سلم", ranges, library);
    ASSERT_THAT(clusters(split), ElementsAre(2, 1, 0));
    for (std::size_t i = 0; i < 3; ++i) {
        EXPECT_EQ(split.glyphs[i].id, whole.glyphs.at(i).id);
        EXPECT_EQ(split.glyphs[i].range, i < 2 ? 1 : 0);
    }
}

TEST_F(Text, FallsBackByCluster) {
    TextStyle style = in(fonts::cff);
    style.font.families = {"DejaVu Sans", "Lohit Devanagari"};
    // Cantarell has the e but not the arrow above it.
    const Paragraph mixed = shape(U"ee\u20D7क्षि", style);
    ASSERT_THAT(clusters(mixed), ElementsAre(0, 1, 1, 3, 3));
    EXPECT_EQ(mixed.glyphs[0].font.name(), fonts::cff);
    EXPECT_EQ(mixed.glyphs[1].font.name(), fonts::dejavu);
    EXPECT_EQ(mixed.glyphs[3].font.name(), fonts::devanagari);
    EXPECT_THAT(mixed.missing, IsEmpty());

    const Paragraph family = shape(U"👩\u200D👩\u200D👧😀字", in(fonts::cff));
    ASSERT_THAT(clusters(family), ElementsAre(0, 5, 6));
    EXPECT_TRUE(family.glyphs[0].font.has_color() && family.glyphs[1].font.has_color());
    EXPECT_THAT(family.missing, IsEmpty());
}

TEST_F(Text, ReportsWhatNoFontHas) {
    const TextBlock block = layout("a\u0378\u200B\n\U000E0FFF\U0004ABCD\u0378", {in(fonts::dejavu)});
    EXPECT_EQ(describe_missing(block.missing), "no font has U+0378, U+4ABCD");
    EXPECT_EQ(block.glyphs.at(1).id, 0);
    EXPECT_FALSE(block.glyphs.at(1).glyph().contours.empty());
    EXPECT_THAT(complaint([&] { return layout("ab\xFF", {in(fonts::dejavu)}); }), HasSubstr("not UTF-8 at byte 3"));
}

TEST_F(Text, AlignsLines) {
    const double letter = shape(U"H", in(fonts::dejavu)).advance();
    const auto last_pen = [&](std::string_view utf8, Align align) {
        return layout(utf8, {.style = in(fonts::dejavu), .align = align, .line_height = 1.5})
            .glyphs.back()
            .transform.shift;
    };
    EXPECT_TRUE(near(last_pen("HHH\r\nH", Align::start), {0, 150}));
    EXPECT_TRUE(near(last_pen("HHH\n\nH", Align::center), {-letter / 2, 300}));
    EXPECT_TRUE(near(last_pen("HHH\nH", Align::right), {-letter, 150}));
    EXPECT_TRUE(near(last_pen("HHH\n\u200FH", Align::start), {2 * letter, 150}));
    EXPECT_TRUE(near(last_pen("HHH\n\u200FH", Align::left), {0, 150}));
}

TEST_F(Text, FollowsAPathByArcLength) {
    const double letter = shape(U"H", in(fonts::dejavu)).advance();
    const Vec2 middle{letter / 200, 0};
    // The first leg is straight, at a speed that is far from even. It ends with a segment of no length.
    const Path2 corner{
        {{0, 0}, {1, 0}, {2, 0}, {100, 0}, {100, 20}, {100, 40}, {100, 60}, {100, 60}, {100, 60}, {100, 60}}};
    const TextBlock block = layout("HHH", {.style = in(fonts::dejavu), .along = corner, .position = {5, 0}});
    EXPECT_TRUE(near(block.glyphs.at(0).transform(middle), {5 + letter / 2, 0}, 1e-8));
    EXPECT_TRUE(near(block.glyphs.at(1).transform(middle), {100, 1.5 * letter - 95}, 1e-8));
    EXPECT_TRUE(near(block.glyphs.at(2).transform(middle - Vec2{0, 1}), {200, 2.5 * letter - 95}, 1e-8));

    TextOptions round{.style = in(fonts::dejavu), .along = rectangle({{0, 0}, {200, 200}}), .position = {-letter, 0}};
    EXPECT_TRUE(near(layout("H", round).glyphs.at(0).transform(middle), {0, letter / 2}, 1e-8));
    round.along = Path2{{Vec2{1, 1}}};
    EXPECT_THAT(complaint([&] { return layout("H", round); }), HasSubstr("no length"));
}

TEST_F(Text, SharesThePathsOfRepeatedGlyphsAndWords) {
    const auto distinct_paths = [&](const char* file, const std::string& words, int repeats) {
        std::string all;
        for (int i = 0; i < repeats; ++i) {
            all += words;
        }
        const Artwork art = draw_glyphs(layout(all, {in(file, 13)}).glyphs);
        std::set<const Vec3*> distinct;
        for (const Shape& each : art.shapes) {
            for (const Path3& path : each.subpaths) {
                distinct.insert(path.control_points().data());
            }
        }
        return distinct.size();
    };
    EXPECT_EQ(distinct_paths(fonts::dejavu, "AVATAV ", 50), 4);
    EXPECT_EQ(distinct_paths(fonts::arabic, "سلام عليكم ", 50), distinct_paths(fonts::arabic, "سلام عليكم ", 1));
}

TEST_F(Text, BlendsOnceWhereGlyphsOrContoursMeet) {
    TextStyle squeezed = in(fonts::cff);
    squeezed.letter_spacing = -30;
    const std::array<std::pair<const char*, TextStyle>, 4> cases{{{"سلام عليكم", in(fonts::arabic)},
                                                                  {"नमस्ते", in(fonts::devanagari)},
                                                                  {"A#Ø", in(fonts::variable)},
                                                                  {"OאO██", squeezed}}};
    for (const auto& [utf8, style] : cases) {
        const std::vector<PlacedGlyph> glyphs = layout(utf8, {style}).glyphs;
        for (const float alpha : {0.4F, 1.0F}) {
            const Image plain = picture(draw_glyphs(glyphs, filled_text({.color = {0, 0, 0, alpha}})));
            // A paint makes one shape of all the glyphs.
            const Paint even{LinearGradient{.ramp = {{{0, {0, 0, 0, alpha}}}}}};
            const Image merged = picture(draw_glyphs(glyphs, filled_text({.paint = share(even)})));
            EXPECT_EQ(greatest_alpha(plain), std::lround(255 * alpha)) << utf8;
            EXPECT_EQ(compare(plain, merged).wrong_pixels, 0) << utf8;
        }
    }
}

TEST_F(Text, StrokesOnlyTheEdgeOfWhatIsFilled) {
    const Shape thin{.stroke = {.width = 1.0, .join = Join::round}};
    TextStyle heavy = in(fonts::variable);
    heavy.font.variations = {{"wght", 800}};
    const std::array<std::pair<const char*, TextStyle>, 4> cases{{{"سلام عليكم", in(fonts::arabic)},
                                                                  {"नमस्ते", in(fonts::devanagari)},
                                                                  {"ekt#Ø", heavy},
                                                                  {"█▀█__", in(fonts::dejavu)}}};
    for (const auto& [utf8, style] : cases) {
        const std::vector<PlacedGlyph> glyphs = layout(utf8, {style}).glyphs;
        const Image fill = picture(draw_glyphs(glyphs));
        // Ink deep inside the fill, and pixels on its edge that have none.
        const auto faults = [&](const Image& stroke) {
            std::pair<int, int> counts;
            for (int y = 1; y + 1 < fill.size().y; ++y) {
                for (int x = 1; x + 1 < fill.size().x; ++x) {
                    int least = 255;
                    for (int i = 0; i < 9; ++i) {
                        least = std::min<int>(least, fill.at(x + i % 3 - 1, y + i / 3 - 1).a);
                    }
                    counts.first += least == 255 && stroke.at(x, y).a > 64 ? 1 : 0;
                    counts.second += std::abs(fill.at(x, y).a - 128) < 64 && stroke.at(x, y).a < 64 ? 1 : 0;
                }
            }
            return counts;
        };
        const Artwork outlined = draw_glyphs(glyphs, thin);
        EXPECT_EQ(faults(picture(outlined)), std::pair(0, 0)) << utf8;
        EXPECT_TRUE(std::ranges::all_of(outlined.shapes.at(0).subpaths, &Path3::closed)) << utf8;
        EXPECT_GT(faults(picture({.shapes = {{contours_of(glyphs), thin.stroke}}})).first, 0) << utf8;
    }
}

TEST_F(Text, ClosesTheEdgeOfEveryGlyph) {
    // Many of this font's contours meet at very fine angles.
    const Font font = Font::open(fonts::arabic);
    for (std::uint32_t id = 0; id < 2000; ++id) {
        for (const Shape& stroke : draw_glyphs(std::array{PlacedGlyph{font, id}}, Shape{}).shapes) {
            EXPECT_TRUE(std::ranges::all_of(stroke.subpaths, &Path3::closed)) << id;
        }
    }
}

TEST_F(Text, DrawsColourGlyphs) {
    const auto count_where = [](const Image& image, const auto& holds) {
        return std::ranges::count_if(image.pixels(), [&](Rgba8 p) { return p.a > 100 && holds(glm::ivec4{p}); });
    };
    const std::vector<PlacedGlyph> marked = layout("بِسْمِ", {in(fonts::layered)}).glyphs;
    const Image layered = picture(draw_glyphs(marked, filled_text({.color = {0, 0, 1, 1}})));
    EXPECT_GT(count_where(layered, [](glm::ivec4 p) { return p.r > 150 && p.b < 100; }), 50);
    EXPECT_GT(count_where(layered, [](glm::ivec4 p) { return p.b == 255; }), 200);

    const std::vector<PlacedGlyph> disc = layout("🟢", {in(fonts::emoji)}).glyphs;
    const Image faded = picture(draw_glyphs(disc, filled_text({.color = {0, 0, 0, 0.6F}})));
    const auto green = static_cast<double>(count_where(faded, [](glm::ivec4 p) { return p.g > p.r && p.g > p.b; }));
    EXPECT_NEAR(green, std::numbers::pi * 55 * 55, 1000);
    EXPECT_EQ(greatest_alpha(faded), 153);
}

TEST_F(Text, ShowsControlPointsAsTheFontHoldsThem) {
    const ControlPoints bar = control_points(layout("I", {in(fonts::dejavu)}).glyphs.at(0).glyph());
    EXPECT_EQ(bar.on_curve.size(), 4);
    EXPECT_THAT(bar.off_curve, IsEmpty());
    const ControlPoints ring = control_points(layout("o", {in(fonts::dejavu)}).glyphs.at(0).glyph());
    EXPECT_EQ(ring.off_curve.size(), 16);
    for (const Vec2 point : ring.off_curve) {
        EXPECT_TRUE(near(point * 2048.0, glm::round(point * 2048.0), 1e-9));
    }
    const ControlPoints cubic = control_points(layout("o", {in(fonts::cff)}).glyphs.at(0).glyph());
    EXPECT_EQ(cubic.off_curve.size(), 2 * cubic.on_curve.size());
}

} // namespace
} // namespace curvet::test
