#include "reference/closed_forms.hpp"
#include "support/pictures.hpp"
#include "support/random.hpp"

#include <algorithm>

namespace curvet::test {
namespace {

Scene filled_with(const std::vector<Path2>& contours, const Fill& fill = {}) {
    Scene scene{.size = {24, 24}, .shapes = {{.stroke = {.width = 0.0}, .fill = fill}}};
    for (const Path2& contour : contours) {
        scene.shapes[0].subpaths.push_back(contour.mapped(to_3d<Vec2>));
    }
    return scene;
}

/// The share of a pixel below the graph of a function.
double coverage_below(const std::function<double(double)>& graph, Vec2 centre) {
    constexpr int columns = 500;
    double sum = 0;
    for (int i = 0; i < columns; ++i) {
        sum += std::clamp(centre.y + 0.5 - graph(centre.x - 0.5 + (i + 0.5) / columns), 0.0, 1.0);
    }
    return sum / columns;
}

/// y = x^2 from -1 to 1, left open.
Path2 parabola() {
    const auto points = Cubic2::quadratic({-1, 1}, {0, -1}, {1, 1}).points;
    return Path2{{points.begin(), points.end()}};
}

TEST(ReferenceFill, CountsOverlappingContoursByItsRule) {
    const Box2 a{{2.3, 3.6}, {15.5, 14.25}};
    const Box2 b{{2.6, 9.1}, {20.7, 14.75}};
    const Box2 both{b.min, a.max};
    const auto coverage = [&](double times_taken_off) {
        return [&, times_taken_off](Vec2 p) {
            return ink(box_coverage(a, p) + box_coverage(b, p) - times_taken_off * box_coverage(both, p));
        };
    };
    const Path2 backwards = rectangle({{b.max.x, b.min.y}, {b.min.x, b.max.y}});
    EXPECT_TRUE(shows(filled_with({rectangle(a), rectangle(b)}), coverage(1), 0.005));
    EXPECT_TRUE(shows(filled_with({rectangle(a), backwards}), coverage(2), 0.005));
    EXPECT_TRUE(shows(filled_with({rectangle(a), rectangle(b)}, {.rule = FillRule::evenodd}), coverage(2), 0.005));
}

TEST(ReferenceFill, CoversOnceUnderCoincidentContours) {
    const Box2 box{{2.5, 3.5}, {15.25, 14.75}};
    const auto once = [&](Vec2 p) { return ink(box_coverage(box, p)); };
    EXPECT_TRUE(shows(filled_with({rectangle(box), rectangle(box)}), once));
    EXPECT_TRUE(shows(filled_with({rectangle(box), rectangle(box)}, {.rule = FillRule::evenodd}), ink(0)));
    EXPECT_TRUE(shows(filled_with(std::vector(3, rectangle(box)), {.rule = FillRule::evenodd}), once));
}

TEST(ReferenceFill, FillsBothHalvesOfABowTie) {
    const Scene scene = filled_with({polyline<Vec2>({{2.3, 2.3}, {22.3, 20.3}, {22.3, 2.3}, {2.3, 20.3}})});
    EXPECT_NEAR(painted_area(reference::render(scene)), 180, 0.05);
}

TEST(ReferenceFill, ClosesAnOpenCurveWithItsChord) {
    Scene scene = filled_with({parabola()});
    scene.view = Affine::translate({12, 2}) * Affine::scale({10, 20});
    EXPECT_NEAR(painted_area(reference::render(scene)), 200 * 4.0 / 3, 0.08);
}

TEST(ReferenceFill, FollowsACurveAtAnyZoom) {
    Random random{1};
    for (const double zoom : {40.0, 1e3, 1e6, 1e9}) {
        for (int trial = 0; trial < 5; ++trial) {
            const double x = random.between(-0.6, 0.6);
            Scene scene = filled_with({parabola()});
            scene.view = zoom_on({x, x * x}, zoom, scene.size);
            const auto graph = [&](double u) { return 12 + (u - 12) * (2 * x + (u - 12) / zoom); };
            EXPECT_TRUE(shows(
                scene, [&](Vec2 p) { return ink(coverage_below(graph, p)); }, 0.005))
                << "zoom " << zoom << " at " << x;
        }
    }
}

TEST(ReferenceFill, CountsCurvesThatLieWhollyOutside) {
    Scene scene = filled_with({parabola()});
    scene.view = zoom_on({0.3, 0.5}, 1e12, scene.size);
    EXPECT_TRUE(shows(scene, ink(1)));
    scene.view = zoom_on({0.9, 0.5}, 1e12, scene.size);
    EXPECT_TRUE(shows(scene, ink(0)));
}

TEST(ReferenceFill, CrispGoesByTheCentreAndLeavesNoSeam) {
    const Fill crisp{.color = {0, 0, 0, 0.6F}, .crisp = true};
    Scene scene = filled_with({polyline<Vec2>({{2.4, 3.6}, {20.6, 3.6}, {20.6, 17.4}})}, crisp);
    scene.fill(polyline<Vec2>({{2.4, 3.6}, {2.4, 17.4}, {20.6, 17.4}}), crisp);
    EXPECT_TRUE(shows(scene, [](Vec2 p) { return ink(0.6 * box_coverage({{2, 4}, {21, 17}}, p)); }));
}

TEST(ReferenceFill, LiesUnderItsStroke) {
    Scene scene{.size = {12, 12}};
    scene.stroke(rectangle({{3, 3}, {9, 9}}), {.width = 2.0}, Color{0, 0, 1, 0.6F}).fill = Fill{.color = red};
    const Image image = reference::render(scene);
    EXPECT_EQ(image.at(2, 6), Rgba8(0, 0, 255, 153));
    EXPECT_EQ(image.at(3, 6), Rgba8(102, 0, 153, 255));
    EXPECT_EQ(image.at(4, 6), Rgba8(255, 0, 0, 255));
}

} // namespace
} // namespace curvet::test
