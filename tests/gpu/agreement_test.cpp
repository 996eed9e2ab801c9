#include "curvet/reference/render.hpp"
#include "curvet/validate/hard_cases.hpp"
#include "curvet/validate/picture_errors.hpp"
#include "curvet/validate/vertex_errors.hpp"
#include "scenes.hpp"
#include "support/failures.hpp"
#include "support/pictures.hpp"
#include "support/random.hpp"
#include "support/random_scene.hpp"

#include <algorithm>

namespace curvet::test {
namespace {

/// The view zoomed in on some point of the stroke's edge.
Viewport zoomed_on_an_edge(const Scene& scene, Viewport viewport, double zoom, Random& random) {
    const Image image = reference::render(scene, viewport);
    std::vector<Vec2> edges;
    for (int y = 0; y < viewport.size.y; ++y) {
        for (int x = 0; x < viewport.size.x; ++x) {
            if (image.at(x, y).a > 10 && image.at(x, y).a < 245) {
                edges.push_back(Vec2{x, y} + 0.5);
            }
        }
    }
    const Vec2 target = edges.empty() ? Vec2{viewport.size} / 2.0 : edges[random.below(edges.size())];
    viewport.transform = zoom_on(target, zoom, viewport.size) * viewport.transform;
    return viewport;
}

TEST(Agreement, OnTwoThousandRandomPaths) {
    Renderer renderer = validated_renderer();
    std::vector<double> edge_errors;
    for (std::uint32_t seed = 0; seed < 2000; ++seed) {
        const Scene scene = random_scene(seed);
        const Image picture = renderer.render(scene);
        const Image truth = reference::render(scene);
        EXPECT_TRUE(matches(picture, truth)) << "seed " << seed;
        edge_errors.push_back(compare(picture, truth).mean_edge_error);
    }
    std::ranges::sort(edge_errors);
    EXPECT_LE(edge_errors[1000], 0.005);
}

TEST(Agreement, OnEveryCubicWithControlPointsAtTheCornersOfASquare) {
    Renderer renderer = validated_renderer();
    for (unsigned code = 0; code < 256; ++code) {
        std::vector<Vec2> points;
        for (unsigned shift = 0; shift < 8; shift += 2) {
            points.push_back(Vec2{code >> shift & 1U, code >> shift >> 1 & 1U} * 50.0 + Vec2{39.2, 38.7});
        }
        for (const Stroke& stroke :
             {Stroke{.width = 70}, Stroke{.width = 3, .cap = Cap::square}, Stroke{.width = 24, .cap = Cap::round}}) {
            Scene scene{.size = {128, 128}};
            scene.stroke(Path2{points}, stroke);
            EXPECT_TRUE(matches_reference(renderer, scene)) << "cubic " << code << ", width " << stroke.max_width();
        }
    }
}

TEST(Agreement, AtAZoomOfAMillion) {
    Renderer renderer = validated_renderer();
    int with_edges = 0;
    for (std::uint32_t seed = 0; seed < 200; ++seed) {
        Random random{seed};
        const Scene scene = random_scene(seed);
        Viewport viewport = viewport_of(scene);
        for (int stage = 0; stage < 4; ++stage) {
            viewport = zoomed_on_an_edge(scene, viewport, std::pow(1e6, 0.25), random);
        }
        const Image truth = reference::render(scene, viewport);
        EXPECT_TRUE(matches(renderer.render(scene, viewport), truth)) << "seed " << seed;
        with_edges += compare(truth, truth).edge_pixels > 0 ? 1 : 0;
    }
    EXPECT_GT(with_edges, 170);
}

TEST(Agreement, AtCoordinatesNearFiveMillion) {
    Renderer renderer = validated_renderer();
    const Vec2 far{5'000'000.3, 4'999'999.1};
    for (std::uint32_t seed = 0; seed < 200; ++seed) {
        Scene scene = random_scene(seed);
        Shape& shape = scene.shapes.front();
        shape.subpaths.front() = shape.subpaths.front().mapped([&](Vec3 point) { return point + Vec3{far, 0}; });
        shape.transform = shape.transform * Affine::translate(-far);
        EXPECT_TRUE(matches_reference(renderer, scene)) << "seed " << seed;
    }
}

TEST(Agreement, AtEveryScale) {
    Renderer renderer = validated_renderer();
    for (const NamedScene& hard : hard_cases()) {
        for (const double scale : {1e-10, 1e10}) {
            Scene scene = hard.scene;
            Shape& shape = scene.shapes.front();
            shape.subpaths.front() = shape.subpaths.front().mapped([&](Vec3 point) { return point * scale; });
            std::vector<double> widths{shape.stroke.width.values().begin(), shape.stroke.width.values().end()};
            for (std::vector<double>* lengths : {&widths, &shape.stroke.dash}) {
                std::ranges::for_each(*lengths, [&](double& length) { length *= scale; });
            }
            shape.stroke.width = Profile<double>{std::span<const double>{widths}};
            shape.stroke.dash_offset *= scale;
            shape.transform = shape.transform * Affine::scale(1 / scale);
            const Image truth = reference::render(hard.scene);
            EXPECT_TRUE(matches(renderer.render(scene), truth)) << hard.name << " at " << scale;
            EXPECT_TRUE(matches(reference::render(scene), truth)) << hard.name << " at " << scale;
        }
    }
}

TEST(Agreement, WhenAViewReusesPatches) {
    Renderer renderer = validated_renderer();
    for (std::uint32_t seed = 0; seed < 300; ++seed) {
        Random random{seed};
        const Scene scene = random_scene(seed);
        Drawing drawing{renderer, scene};
        Viewport viewport = viewport_of(scene);
        drawing.draw(viewport);
        viewport = zoomed_on_an_edge(scene, viewport, random.between(1, 15.9), random);
        viewport.transform = Affine::rotate(random.between(0, 6)).about({64, 64}) * viewport.transform;
        EXPECT_TRUE(matches(drawing.render(viewport), reference::render(scene, viewport))) << "seed " << seed;
        EXPECT_EQ(drawing.statistics().preparations, 1U) << "seed " << seed;
        VertexErrors errors{scene};
        errors.measure(drawing.capture(viewport), viewport);
        Subject subject;
        errors.add_to(subject);
        EXPECT_EQ(failures(subject), "") << "seed " << seed;
    }
}

TEST(Agreement, OnDotsAroundThePixelsSize) {
    Renderer renderer = validated_renderer();
    for (int tenths = 2; tenths <= 30; ++tenths) {
        Scene scene{.size = {128, 128}};
        scene.stroke(Path2{{{5, 5}, {300, 60}, {-150, 90}, {120, 120}}},
                     {.width = tenths / 10.0, .cap = Cap::round, .dash = {0, 4.137}});
        EXPECT_TRUE(matches_reference(renderer, scene)) << "width " << tenths / 10.0;
    }
}

// These are large enough for lavapipe's indices to wrap, and dense enough for pixels to be sealed.
TEST(Agreement, OnTheBenchmarkScenes) {
    Renderer renderer = validated_renderer();
    for (const std::string_view name : bench::scene_names) {
        EXPECT_TRUE(matches_reference(renderer, bench::make_scene(name, 7, name == "thick" ? 0.5 : 0.2))) << name;
    }
}

TEST(Agreement, WithEveryOrderingThatTheDeviceHas) {
    const std::vector<Ordering> orderings = validated_renderer().device().orderings;
    for (const Ordering ordering : orderings) {
        SCOPED_TRACE(ordering_names.at(static_cast<std::size_t>(ordering)));
        Renderer renderer = validated_renderer({.device = {.ordering = ordering}});
        for (const NamedScene& hard : hard_cases()) {
            EXPECT_TRUE(matches_reference(renderer, hard.scene)) << hard.name;
        }
        EXPECT_TRUE(matches_reference(renderer, bench::make_scene("splines", 7, 0.05)));
    }
}

} // namespace
} // namespace curvet::test
