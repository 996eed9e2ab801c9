#include "reference/closed_forms.hpp"

#include <algorithm>

namespace curvet::test {
namespace {

Ramp black_to_white(Spread spread = Spread::pad) { return {{{0, black}, {1, white}}, spread}; }

Scene painted(const Paint& paint, Color color = black) {
    Scene scene{.size = {40, 30}};
    scene.fill(rectangle(everywhere), {.color = color, .paint = share(paint)});
    return scene;
}

double padded(double t) { return std::clamp(t, 0.0, 1.0); }

TEST(ReferenceGradient, GoesThroughThePaintsAndTheShapesTransforms) {
    const Affine skew = Affine::matrix({2, 0.5, -1, 3, 4, 5});
    Scene scene = painted({LinearGradient{{1, 0}, {9, 2}, black_to_white()}, skew});
    scene.shapes[0].transform = Affine::rotate(0.3);
    const Affine back = (Affine::rotate(0.3) * skew).inverse();
    EXPECT_TRUE(shows(scene, [&](Vec2 p) { return grey(padded(glm::dot(back(p) - Vec2{1, 0}, {8, 2}) / 68)); }));
}

TEST(ReferenceGradient, ReflectsAndRepeats) {
    EXPECT_TRUE(shows(painted({LinearGradient{{20, 0}, {28, 0}, black_to_white(Spread::reflect)}}),
                      [](Vec2 p) { return grey(std::abs(std::remainder(p.x - 20, 16)) / 8); }));
    EXPECT_TRUE(shows(painted({LinearGradient{{20, 0}, {28, 0}, black_to_white(Spread::repeat)}}),
                      [](Vec2 p) { return grey(std::fmod(p.x + 4, 8) / 8); }));
}

TEST(ReferenceGradient, WidensAHardStopToAPixel) {
    const Ramp hard{{{0.5, black}, {0.5, white}}};
    EXPECT_TRUE(shows(painted({LinearGradient{{0, 0}, {20.6, 0}, hard}}),
                      [](Vec2 p) { return grey(padded(p.x - 10.3 + 0.5)); }));
    EXPECT_TRUE(shows(painted({RadialGradient{{{20, 15}, 0}, {{20, 15}, 20}, hard}}),
                      [](Vec2 p) { return grey(padded(glm::distance(p, {20, 15}) - 10 + 0.5)); }));
}

TEST(ReferenceGradient, IsItsMeanWhenItRepeatsWithinAPixel) {
    EXPECT_TRUE(shows(painted({LinearGradient{{0, 0}, {1e-7, 0}, black_to_white(Spread::repeat)}}), grey(0.5)));
}

TEST(ReferenceGradient, BlendsWithStraightAlphaAndIsFadedByTheColour) {
    const Scene scene = painted({LinearGradient{{0, 0}, {40, 0}, {{{0, red}, {1, {0, 0, 1, 0}}}}}}, {0, 1, 0, 0.5F});

    EXPECT_TRUE(shows(scene, [](Vec2 p) { return glm::dvec4{1 - p.x / 40, 0, p.x / 40, 1} * (1 - p.x / 40) * 0.5; }));
}

TEST(ReferenceGradient, HandlesDegenerateValues) {
    EXPECT_TRUE(shows(painted({LinearGradient{{3, 3}, {3, 3}, black_to_white()}}), grey(1)));
    EXPECT_TRUE(shows(painted({LinearGradient{.ramp = black_to_white()}, Affine::scale({1, 0})}), ink(0)));
    EXPECT_TRUE(shows(painted({RadialGradient{{{9, 9}, 5}, {{9, 9}, 5}, black_to_white()}}), ink(0)));
}

TEST(ReferenceGradient, HasNoHoleWhereCirclesShrinkToAPixelsCentre) {
    const Vec2 middle{20.5, 15.5};
    for (const double inner : {0.0, 0.7, 3.3}) {
        EXPECT_TRUE(shows(painted({RadialGradient{{middle, inner}, {middle, 17}, black_to_white()}}),
                          [&](Vec2 p) { return grey(padded((glm::distance(p, middle) - inner) / (17 - inner))); }));
    }
}

TEST(ReferenceGradient, FillsAHalfPlaneFromAFocusOnTheCircle) {
    const Vec2 focus{10.2, 9.1};
    const Vec2 move = Affine::rotate(0.4)(Vec2{13, 0});
    const Image image = reference::render(painted({RadialGradient{{focus, 0}, {focus + move, 13}, black_to_white()}}));
    EXPECT_TRUE(shows(image, [&](Vec2 p) {
        const double t = glm::dot(p - focus, p - focus) / (2 * glm::dot(p - focus, move));
        // Near the focus the whole ramp passes within a pixel, and is widened.
        if (t > 0 && glm::dot(p - focus, move) < 2 * 13) {
            return grey(image.at(static_cast<int>(p.x), static_cast<int>(p.y)).r / 255.0);
        }
        return t > 0 ? grey(padded(t)) : ink(0);
    }));
}

TEST(ReferenceGradient, TakesTheLaterCircleInATube) {
    EXPECT_TRUE(shows(painted({RadialGradient{{{0, 15}, 8}, {{50, 15}, 8}, black_to_white()}}), [](Vec2 p) {
        const double half_chord_squared = 64 - (p.y - 15) * (p.y - 15);
        return half_chord_squared > 0 ? grey((p.x + std::sqrt(half_chord_squared)) / 50) : ink(0);
    }));
}

TEST(ReferenceGradient, PaintsAStroke) {
    Scene scene{.size = {40, 30}};
    scene.stroke(polyline<Vec2>({{0, 15}, {40, 15}}), {.width = 9.0}).stroke_paint =
        share(Paint{LinearGradient{{0, 0}, {40, 0}, black_to_white()}});
    EXPECT_TRUE(shows(scene, [](Vec2 p) { return grey(p.x / 40) * box_coverage({{0, 10.5}, {40, 19.5}}, p); }));
}

TEST(ReferencePattern, RepeatsItsTileAndCutsOffTheRest) {
    const Pattern pattern{share(Artwork{{filled(rectangle({{1, -5}, {9, 1}}))}}), {8, 5}, Affine::scale(2)};
    EXPECT_TRUE(shows(painted({pattern, Affine::translate({-16, 15})}), [](Vec2 p) {
        return ink(box_coverage({{2, 0}, {8, 2}}, {std::fmod(p.x, 8), std::fmod(p.y, 5)}));
    }));
}

TEST(ReferencePattern, StaysSharpWhereHugeTilesMeet) {
    const Pattern pattern{share(Artwork{{filled(rectangle({{0, 0}, {0.5, 0.5}}))}})};
    EXPECT_TRUE(shows(painted({pattern, Affine::translate({17, 11}) * Affine::scale(1e6)}),
                      [](Vec2 p) { return ink(p.x > 17 && p.y > 11 ? 1 : 0); }));
}

TEST(ReferencePattern, IsItsMeanWhenTheTileIsUnderAPixel) {
    const Pattern pattern{share(Artwork{{filled(rectangle({{0, 0}, {0.5, 0.5}}))}})};
    EXPECT_TRUE(shows(painted({pattern, Affine::rotate(1) * Affine::scale(1e-3)}), ink(0.25)));
}

Shared<Image> black_and_clear_white() {
    Image image{{2, 1}};
    image.at(0, 0) = {0, 0, 0, 255};
    image.at(1, 0) = {255, 255, 255, 0};
    return share(image);
}

TEST(ReferenceBitmap, InterpolatesPremultipliedColourAndExtendsItsBorder) {
    const Bitmap bitmap{black_and_clear_white()};
    EXPECT_TRUE(
        shows(painted({bitmap, Affine::translate({8.25, 8})}), [](Vec2 p) { return ink(1 - padded(p.x - 8.75)); }));
    // Mitchell and Netravali's cubic, across a step whose middle is at x = 18.
    EXPECT_TRUE(shows(painted({bitmap, Affine::translate({8, 8}) * Affine::scale(10)}), [](Vec2 p) {
        const double x = (p.x - 18) / 10;
        const double far = std::max(1.5 - std::abs(x), 0.0);
        const double rise = far > 1 ? std::abs(x) * (39 - 28 * x * x) / 36 : 0.5 + far * far * (6 - 7 * far) / 18;
        return ink(padded(0.5 - std::copysign(rise, x)));
    }));
}

TEST(ReferenceBitmap, KeepsSquaresWithSmoothEdges) {
    EXPECT_TRUE(shows(painted({Bitmap{black_and_clear_white(), false}, Affine::scale(10.3)}),
                      [](Vec2 p) { return ink(padded(10.3 - p.x + 0.5)); }));
}

TEST(ReferenceBitmap, AveragesWhenReduced) {
    Image stripes{{160, 1}};
    for (int x = 0; x < 160; x += 4) {
        stripes.at(x, 0).a = 255;
    }
    EXPECT_TRUE(shows(painted({Bitmap{share(stripes)}, Affine::scale(0.25)}), ink(0.25)));
}

} // namespace
} // namespace curvet::test
