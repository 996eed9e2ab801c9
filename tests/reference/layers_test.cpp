#include "reference/closed_forms.hpp"

#include <numbers>

namespace curvet::test {
namespace {

Scene layers(std::initializer_list<Color> colors, std::vector<Group> groups) {
    Scene scene{.size = {8, 8}, .groups = std::move(groups)};
    for (const Color color : colors) {
        scene.fill(rectangle(everywhere), {.color = color});
    }
    return scene;
}

TEST(ReferenceGroup, IsFadedAsOne) {
    EXPECT_TRUE(shows(layers({red, blue}, {{.count = 2, .opacity = 0.6F}}), {0, 0, 0.6, 0.6}));
    EXPECT_TRUE(
        shows(layers({red, blue}, {{.count = 2, .opacity = 0.5F}, {.first = 1, .opacity = 0.8F}}), {0.1, 0, 0.4, 0.5}));
}

TEST(ReferenceGroup, MultipliesItsMasks) {
    const Box2 box{{1.5, 2.25}, {5, 6}};
    const Mask tint{share(Artwork{{filled(rectangle(everywhere), {.color = {1, 0.5F, 0.25F, 0.5F}})}}),
                    MaskKind::luminance};
    Mask window = clip(rectangle({box.min / 2.0, box.max / 2.0}));
    window.transform = Affine::scale(2);
    EXPECT_TRUE(shows(layers({black}, {{.masks = {tint, window}}}),
                      [&](Vec2 p) { return ink(box_coverage(box, p) * 0.5 * (0.2125 + 0.7154 / 2 + 0.0721 / 4)); }));
    EXPECT_TRUE(shows(layers({black}, {{.masks = {{share(Artwork{})}}}}), ink(0)));
}

TEST(ReferenceGroup, BlendsByEachMode) {
    // Worked out from the definitions in CSS Compositing and Blending.
    const std::array<glm::dvec3, blend_names.size()> expected{{{0.8, 0.4, 0.6},
                                                               {0.16, 0.24, 0.54},
                                                               {0.84, 0.76, 0.96},
                                                               {0.32, 0.52, 0.92},
                                                               {0.2, 0.4, 0.6},
                                                               {0.8, 0.6, 0.9},
                                                               {1, 1, 1},
                                                               {0, 0, 0.8333},
                                                               {0.68, 0.48, 0.92},
                                                               {0.3488, 0.552, 0.9097},
                                                               {0.6, 0.2, 0.3},
                                                               {0.68, 0.52, 0.42},
                                                               {0.9645, 0.2645, 0.6145},
                                                               {0.3341, 0.5627, 0.7341},
                                                               {0.771, 0.371, 0.571},
                                                               {0.229, 0.629, 0.929}}};
    for (std::size_t i = 0; i < expected.size(); ++i) {
        const Group group{.first = 1, .blend = static_cast<Blend>(i)};
        EXPECT_TRUE(shows(layers({{0.2F, 0.6F, 0.9F}, {0.8F, 0.4F, 0.6F}}, {group}), {expected[i], 1}))
            << blend_names[i];
    }
    EXPECT_TRUE(shows(layers({{0.2F, 0.2F, 0.2F}, {0.5F, 0.5F, 0.5F}}, {{.first = 1, .blend = Blend::color_dodge}}),
                      grey(0.4)));
    EXPECT_TRUE(shows(layers({{0.59F, 0.59F, 0.59F}, red}, {{.first = 1, .blend = Blend::color}}),
                      {1, 0.29 / 0.7, 0.29 / 0.7, 1}));
}

TEST(ReferenceGroup, BlendsOnlyWithWhatItsParentHolds) {
    Scene scene = layers({red}, {{.blend = Blend::multiply}});
    scene.background = blue;
    EXPECT_TRUE(shows(scene, {1, 0, 0, 1}));
    EXPECT_TRUE(shows(layers({blue, red}, {{.first = 1}, {.first = 1, .blend = Blend::multiply}}), {1, 0, 0, 1}));
    EXPECT_TRUE(shows(layers({{0, 0, 1, 0.5F}, red}, {{.first = 1, .opacity = 0.5F, .blend = Blend::multiply}}),
                      {0.25, 0, 0.25, 0.75}));
}

Scene filtered(const Shape& shape, const Filter& filter, Vec2 size = {48, 40}) {
    return {.size = size, .shapes = {shape}, .groups = {{.filter = share(filter)}}};
}

Scene filtered(Color color, const std::vector<FilterStep>& steps) {
    return filtered(filled(rectangle(everywhere), {.color = color}), {steps, everywhere}, {4, 4});
}

constexpr Box2 endless{Vec2{-1e30}, Vec2{1e30}};

double normal_distribution(double x) { return std::erfc(-x / std::numbers::sqrt2) / 2; }

TEST(ReferenceFilter, BlursABoxIntoErrorFunctionsAtEveryScale) {
    for (const double sigma : {6.0, 15.0, 40.0, 500.0, 1e4, 1e9}) {
        const Vec2 deviation{sigma, sigma / 1.5};
        const Box2 box{Vec2{20} - sigma / 2, Vec2{30} + 2 * sigma};
        const Scene scene = filtered(filled(rectangle(box)), {{{Blur{deviation}}}, endless});
        EXPECT_TRUE(shows(
            scene,
            [&](Vec2 p) {
                // The pixel's own square has a variance of 1/12.
                const Vec2 total = glm::sqrt(deviation * deviation + 1.0 / 12);
                const Vec2 low = (p - box.min) / total;
                const Vec2 high = (p - box.max) / total;
                return ink((normal_distribution(low.x) - normal_distribution(high.x)) *
                           (normal_distribution(low.y) - normal_distribution(high.y)));
            },
            1.0 / 510 + 0.002))
            << sigma;
    }
}

TEST(ReferenceFilter, BlursAlongItsOwnAxes) {
    for (const Vec2 deviation : {Vec2{6, 0}, Vec2{3, 7}, Vec2{70, 30}}) {
        for (const double angle : {0.0, 0.4, 0.9, 2.2}) {
            const Affine axes = Affine::rotate(angle) * Affine::matrix({1, 0, 0.3, 1.2, 0, 0});
            Shape half_plane = filled(rectangle({{0, -1e4}, {1e4, 1e4}}));
            half_plane.transform = Affine::translate({24, 20}) * Affine::rotate(angle + 0.5);
            const Vec2 normal = half_plane.transform.linear[0];
            const double sigma = glm::length(normal * axes.linear * deviation);
            // A mere line meets the edge in one sample. That weighs up to 0.08, and interpolating it errs by up to 1/6.
            const double tolerance = deviation.y > 0 ? 0.005 : 0.08 / 6 + 1.0 / 510;
            EXPECT_TRUE(shows(
                filtered(half_plane, {{{Blur{deviation}}}, endless, axes}),
                [&](Vec2 p) { return ink(normal_distribution(glm::dot(p - Vec2{24, 20}, normal) / sigma)); },
                tolerance))
                << deviation << " at " << angle;
        }
    }
}

TEST(ReferenceFilter, BringsInWhatLiesOutsideThePicture) {
    const Box2 box{{10, 8}, {30, 21}};
    for (const double distance : {100.0, 1e5, 1e12}) {
        const Vec2 away{distance, -distance};
        const Scene scene = filtered(filled(rectangle({box.min - away, box.max - away})),
                                     {{{Offset{(away + Vec2{0.25, 0.5}) / 2.0}}}, endless, Affine::scale(2)});
        EXPECT_TRUE(shows(scene, [&](Vec2 p) { return ink(box_coverage(box, p - Vec2{0.25, 0.5})); })) << distance;
    }
}

TEST(ReferenceFilter, GivesTheSamePixelsInAPartAsInTheWhole) {
    const std::vector<FilterStep> shadow{{Blur{{20, 4}}}, {Offset{{9.3, -30}}, {1}}, {Composite::over, {0, 2}}};
    Scene scene = filtered(filled(polyline<Vec2>({{20, 30}, {190, 90}, {60, 180}}), {.color = red}),
                           {shadow, {{10, 0}, {170, 170}}, Affine::rotate(0.2)}, {200, 200});
    scene.groups.push_back(scene.groups[0]);
    const Image whole = reference::render(scene);
    const Image part = reference::render(scene, {{60, 50}, Affine::translate({-101, -33})});
    EXPECT_TRUE(shows(
        part, [&](Vec2 p) { return premultiplied(whole.at(static_cast<int>(p.x) + 101, static_cast<int>(p.y) + 33)); },
        2.0 / 255));
    EXPECT_NE(part.at(0, 0), part.at(59, 0));
}

TEST(ReferenceFilter, KeepsTheWholePixelsOfItsRegions) {
    const FilterStep flood{.operation = Flood{}, .region = {{4.5, -9}, {99, 10 + 1.0 / 16}}};
    EXPECT_TRUE(shows(filtered({}, {{flood}, {{0, 2.7}, {20.2, 99}}}),
                      [](Vec2 p) { return ink(box_coverage({{4, 2}, {21, 10.5}}, p)); }));
    EXPECT_TRUE(shows(filtered({}, {{flood}, {{0, 12}, {20, 99}}}), ink(0)));
    EXPECT_TRUE(shows(filtered({}, {{flood}, endless, Affine::scale({1, 0})}), ink(0)));
}

TEST(ReferenceFilter, CompositesByEachOperator) {
    const std::array<glm::dvec4, 5> expected{
        {{0.6, 0, 0.1, 0.7}, {0.15, 0, 0, 0.15}, {0.45, 0, 0, 0.45}, {0.15, 0, 0.1, 0.25}, {0.45, 0, 0.1, 0.55}}};
    for (std::size_t i = 0; i < expected.size(); ++i) {
        const FilterStep step{.operation = static_cast<Composite>(i), .inputs = {0, 1}, .linear = false};
        EXPECT_TRUE(shows(filtered({1, 0, 0, 0.6F}, {{Flood{{0, 0, 1, 0.25F}}}, step}), expected[i])) << i;
    }
    const FilterStep sum{.operation = Arithmetic{{-1, 2, -0.5F, 0.1F}}, .inputs = {0, 1}, .linear = false};
    EXPECT_TRUE(shows(filtered({1, 0, 0, 0.4F}, {{Flood{{0, 0, 1, 0.5F}}}, sum}), {0.45, 0.1, 0, 0.45}));
}

TEST(ReferenceFilter, WorksOnLinearLightUnlessToldNotTo) {
    const ColorMatrix halve{{0.5F, 0, 0, 0, 0, 0, 0.5F, 0, 0, 0, 0, 0, 0.5F, 0, 0, 0, 0, 0, 0, 1}};
    EXPECT_TRUE(shows(filtered({1, 1, 1, 0.3F}, {{halve}}), grey(0.7354)));
    EXPECT_TRUE(shows(filtered({1, 1, 1, 0.3F}, {{.operation = halve, .linear = false}}), grey(0.5)));
    EXPECT_TRUE(shows(filtered(black, {{Flood{{0.5F, 0.5F, 0.5F}}}, {Offset{}, {1}}}), grey(0.5)));
}

TEST(ReferenceFilter, RefusesWorkThatDoublesWithEachStep) {
    std::vector<FilterStep> steps{{Flood{}}};
    for (int i = 0; i < 40; ++i) {
        const std::size_t last = steps.size();
        steps.push_back({Offset{{5000, 0}}, {last}});
        steps.push_back({Composite::over, {last, last + 1}});
    }
    EXPECT_THAT(complaint([&] { return reference::render(filtered({}, {steps, endless})); }),
                testing::HasSubstr("too many steps"));
}

} // namespace
} // namespace curvet::test
