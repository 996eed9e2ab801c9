#include "curvet/scene/fit.hpp"
#include "curvet/scene/ink.hpp"
#include "curvet/scene/pattern_raster.hpp"
#include "support/matchers.hpp"
#include "support/random.hpp"

namespace curvet::test {
namespace {

using testing::HasSubstr;

const Box2 square{{0, 0}, {10, 10}};

Scene squares(std::size_t count, std::vector<Group> groups) {
    return {.shapes = std::vector(count, filled(rectangle(square))), .groups = std::move(groups)};
}

std::string verdict(const Scene& scene) {
    return complaint([&] { check(scene); });
}

std::string verdict(const Paint& paint) { return verdict(Scene{.shapes = {{.stroke_paint = share(paint)}}}); }

std::string verdict(const std::vector<FilterStep>& steps) {
    return verdict(squares(1, {{.filter = share(Filter{steps, square})}}));
}

TEST(CheckGroups, AcceptsOnlyThoseThatAreNestedOrApart) {
    EXPECT_EQ(verdict(squares(4, {{0, 3}, {0, 3}, {0, 1}, {1, 2}, {3, 1}})), "(accepted)");
    const std::vector<std::vector<Group>> wrong{{{0, 2}, {1, 2}}, {{2, 1}, {0, 1}}, {{0, 1}, {0, 2}}, {{1, 0}},
                                                {{3, 2}},         {{4, 1}},         {{9, 1}},         {{1, SIZE_MAX}}};
    for (const std::vector<Group>& groups : wrong) {
        EXPECT_THAT(verdict(squares(4, groups)), HasSubstr("nested or apart"));
    }
    EXPECT_THAT(verdict(squares(0, {{}})), HasSubstr("nested or apart"));
    EXPECT_THAT(verdict(squares(2, {{.first = 1, .opacity = 2}})), HasSubstr("path 1: a group's opacity is 2"));
}

TEST(CheckGroups, LimitsDepthAndRepeatedArtwork) {
    EXPECT_EQ(verdict(squares(1, std::vector<Group>(max_nesting))), "(accepted)");
    EXPECT_THAT(verdict(squares(1, std::vector<Group>(max_nesting + 1))), HasSubstr("depth"));
    const auto masked = [](int levels, std::size_t uses) {
        Scene scene = squares(1, {});
        for (int level = 0; level < levels; ++level) {
            scene.groups = {{.masks = std::vector(uses, Mask{share(Artwork{scene.shapes, scene.groups})})}};
        }
        return scene;
    };
    EXPECT_EQ(verdict(masked(10, 2)), "(accepted)");
    EXPECT_THAT(verdict(masked(60, 2)), HasSubstr("draw more than"));
    EXPECT_THAT(verdict(masked(300, 1)), HasSubstr("depth"));
    EXPECT_THAT(verdict(squares(1, {{.masks = {{}}}})), HasSubstr("no artwork"));
}

TEST(CheckPaints, NamesWhatIsWrong) {
    EXPECT_THAT(verdict(Paint{LinearGradient{}}), HasSubstr("at least one stop"));
    EXPECT_THAT(verdict(Paint{LinearGradient{.ramp = {{{0.6, black}, {0.4, white}}}}}), HasSubstr("offset is 0.4"));
    EXPECT_THAT(verdict(Paint{RadialGradient{.to = {.radius = -1}}}), HasSubstr("radius is -1"));
    EXPECT_THAT(verdict(Paint{Pattern{share(Artwork{}), {0, 1}}}), HasSubstr("width is 0"));
    EXPECT_THAT(verdict(Paint{Pattern{share(Artwork{{{.stroke = {.width = -1.0}}}})}}), HasSubstr("width is -1"));
    EXPECT_THAT(verdict(Paint{Bitmap{}}), HasSubstr("no pixels"));
    EXPECT_THAT(verdict(Paint{Bitmap{share(Image{{3, 0}})}}), HasSubstr("no pixels"));
}

TEST(CheckFilters, NamesWhatIsWrong) {
    EXPECT_EQ(verdict({{Blur{}}, {Composite::in, {0, 1}}}), "(accepted)");
    EXPECT_THAT(verdict(std::vector<FilterStep>{}), HasSubstr("at least one step"));
    EXPECT_THAT(verdict({{Blur{}}, {Composite::in, {0, 2}}}), HasSubstr("input is 2"));
    EXPECT_THAT(verdict({FilterStep{Blur{{1, -1}}}}), HasSubstr("deviation is -1"));
    EXPECT_THAT(verdict({FilterStep{Arithmetic{{0, NAN, 0, 0}}}}), HasSubstr("factor is"));
}

TEST(Parts, SplitContentAtItsOutermostGroups) {
    const Scene scene = squares(6, {{1, 3}, {2, 1}, {4, 1}});
    const std::vector<Part> parts = parts_of(Content::of(scene));
    ASSERT_EQ(parts.size(), 4);
    EXPECT_EQ(parts[0].group, nullptr);
    EXPECT_EQ(parts[1].content.shapes.size(), 3);
    EXPECT_EQ(parts_of(parts[1].content)[1].group, &scene.groups[1]);
    EXPECT_EQ(parts[2].group, &scene.groups[2]);
    EXPECT_EQ(parts[3].content.shapes.data(), &scene.shapes[5]);
}

TEST(InkBounds, FollowFiltersAndMasks) {
    const auto ink_under = [](const std::vector<FilterStep>& steps) {
        return ink_bounds(squares(1, {{.filter = share(Filter{steps, {{-20, -1}, {50, 50}}, Affine::scale(2)})}}));
    };
    EXPECT_EQ(ink_bounds(squares(1, {})), square);
    EXPECT_EQ(ink_under({{Blur{{1, 0.5}}}}), (Box2{{-8, -2}, {18, 14}}));
    EXPECT_EQ(ink_under({{Offset{{3, 4}}}, {Composite::over, {0, 1}}}), (Box2{{0, 0}, {16, 18}}));
    EXPECT_EQ(ink_under({{Flood{}}}), (Box2{{-40, -2}, {100, 100}}));
    EXPECT_EQ(ink_under({{Flood{}}, {Composite::in, {1, 0}}}), square);
    EXPECT_EQ(ink_bounds(squares(1, {{.masks = {clip(rectangle({{4, -5}, {20, 6}}))}}})), (Box2{{4, 0}, {10, 6}}));
    EXPECT_TRUE(ink_bounds(squares(1, {{.masks = {clip(rectangle({{0, 20}, {5, 30}}))}}})).empty());
}

TEST(InkBounds, LeaveOutShapesWithoutSubpaths) {
    Scene scene = squares(1, {});
    scene.shapes.push_back({.stroke = {.width = 5.0}, .transform = Affine::rotate(1)});
    EXPECT_EQ(ink_bounds(scene), square);
    scene.shapes.erase(scene.shapes.begin());
    fit_canvas(scene);
    EXPECT_EQ(scene.size, Vec2(1024));
}

/// The place in the artwork that the raster holds for a point of the picture.
Vec2 artwork_at(const PatternRaster& raster, Vec2 point) {
    const Vec2 in_image = glm::mod(raster.from_pixels(point), Vec2{raster.size});
    for (const auto& [view, corner] : raster.pieces) {
        if (Box2{corner, corner + view.size}.contains({in_image, in_image})) {
            return view.transform.inverse()(in_image - Vec2{corner});
        }
    }
    return Vec2{HUGE_VAL};
}

TEST(PatternRaster, HoldsTheRightPlaceForEveryPixel) {
    Random random{1};
    for (int trial = 0; trial < 3000; ++trial) {
        const Pattern pattern{.size = random.point(0.5, 3), .view = Affine::translate({1, 2}) * Affine::scale(3)};
        const Affine to_pixels = Affine::translate(random.point(-300, 300)) * Affine::rotate(random.between(0, 7)) *
                                 Affine::scale({random.log_between(1e-2, 1e7), random.log_between(1e-2, 1e7)});
        const Box2 area{random.point(-50, 0), Vec2{random.log_between(1, 2e4), random.log_between(1, 2e4)}};
        const PatternRaster raster = rasterise(pattern, to_pixels, area);
        ASSERT_LE(std::max(raster.size.x, raster.size.y), 4096);
        ASSERT_LE(raster.pieces.size(), 4);
        for (const Vec2 point : {area.min, area.max, Vec2{area.min.x, area.max.y}, area.centre()}) {
            const Vec2 in_tile = glm::mod(to_pixels.inverse()(point), pattern.size);
            ASSERT_TRUE(near(pattern.view(artwork_at(raster, point)), in_tile, 1e-7)) << "trial " << trial;
        }
    }
}

TEST(PatternRaster, GivesATileAWholeNumberOfPixels) {
    const Box2 area{{0, 0}, {500, 500}};
    EXPECT_EQ(rasterise({.size = {10.4, 3.3}}, Affine::rotate(1) * Affine::scale(2), area).size, glm::ivec2(21, 7));
    EXPECT_EQ(rasterise({}, Affine::scale(1e-9), area).size, glm::ivec2(1));
    EXPECT_EQ(rasterise({}, Affine::scale(0x1p30), area).size, glm::ivec2(502));
}

} // namespace
} // namespace curvet::test
