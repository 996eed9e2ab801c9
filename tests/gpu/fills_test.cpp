#include "curvet/curves/catmull_rom.hpp"
#include "curvet/reference/render.hpp"
#include "curvet/validate/picture_errors.hpp"
#include "support/matchers.hpp"
#include "support/pictures.hpp"
#include "support/random.hpp"
#include "support/random_art.hpp"

#include <algorithm>
#include <numbers>

namespace curvet::test {
namespace {

Path2 blob(Vec2 centre, double radius) {
    return catmull_rom<Vec2>({centre + Vec2{radius, 0}, centre + Vec2{0, radius}, centre - Vec2{radius, 0},
                              centre - Vec2{radius / 5, radius}},
                             {.closed = true});
}

/// A ring with a frill, in many short lines.
Path2 frill(int count) {
    std::vector<Vec2> points;
    for (int i = 0; i < count; ++i) {
        const double angle = 2 * std::numbers::pi * i / count;
        points.push_back(Vec2{std::cos(angle), std::sin(angle)} * (1 + std::sin(40 * angle) / 10));
    }
    return polyline(points, true);
}

TEST(GpuFills, AgreeOnRandomPaths) {
    Renderer renderer = validated_renderer();
    std::vector<double> edge_errors;
    for (std::uint32_t seed = 0; seed < 1000; ++seed) {
        const Image picture = renderer.render(random_fill(seed));
        const Image truth = reference::render(random_fill(seed));
        EXPECT_TRUE(matches(picture, truth)) << "seed " << seed;
        edge_errors.push_back(compare(picture, truth).mean_edge_error);
    }
    std::ranges::sort(edge_errors);
    EXPECT_LE(edge_errors[500], 0.01);
}

TEST(GpuFills, AgreeAtAnyZoomAndWhenAViewReusesSegments) {
    Renderer renderer = validated_renderer();
    for (std::uint32_t seed = 0; seed < 150; ++seed) {
        Random random{seed};
        const Scene scene = random_fill(seed);
        const Shape& shape = scene.shapes.front();
        const Vec2 on_edge = shape.transform(Vec2{shape.subpaths.front().segment(0)(random.between(0, 1))});
        Drawing drawing{renderer, scene};
        drawing.draw(viewport_of(scene));
        for (const double zoom : {random.between(1, 15), random.log_between(20, 1e7)}) {
            const Viewport view{{128, 128},
                                Affine::rotate(random.between(0, 6)).about({60.3, 70.1}) *
                                    zoom_on(on_edge, zoom, {128, 128})};
            EXPECT_TRUE(matches(drawing.render(view), reference::render(scene, view))) << seed << " at " << zoom;
            EXPECT_EQ(drawing.statistics().preparations, zoom < 16 ? 1U : 2U);
        }
    }
}

TEST(GpuFills, CoverOnceWhereContoursCoincide) {
    Renderer renderer = validated_renderer();
    Scene scene{.size = {64, 64}};
    Shape& shape = scene.fill(blob({32, 32}, 25));
    const Image once = renderer.render(scene);
    shape.subpaths.resize(3, shape.subpaths.front());
    EXPECT_TRUE(matches(renderer.render(scene), once));
    shape.subpaths.pop_back();
    shape.fill = {.rule = FillRule::evenodd};
    EXPECT_TRUE(matches(renderer.render(scene), Image{{64, 64}}));
}

TEST(GpuFills, LeaveNoSeamBetweenCrispNeighbours) {
    Scene scene{.size = {40, 40}};
    for (const Vec2 corner : {Vec2{-9, 50}, Vec2{50, -9}}) {
        scene.fill(polyline<Vec2>({{-9, -7.3}, corner * 3.0, {50, 52.1}}), {.color = {.a = 0.6F}, .crisp = true});
    }
    EXPECT_THAT(validated_renderer().render(scene).pixels(), testing::Each(Rgba8{0, 0, 0, 153}));
}

TEST(GpuFills, RoundCrispEdgesUpAsBrowsersDo) {
    Scene crisp{.size = {12, 12}};
    Scene rounded = crisp;
    crisp.fill(rectangle({{1.5, 2.5}, {8.5, 9.5}}), {.crisp = true});
    rounded.fill(rectangle({{2, 3}, {9, 10}}));
    EXPECT_TRUE(validated_renderer().render(crisp) == reference::render(rounded));
    EXPECT_TRUE(reference::render(crisp) == reference::render(rounded));
}

// It overflows the buffers and lavapipe's loops, and at the smaller sizes many segments share a pixel.
TEST(GpuFills, DivideAHugeOutline) {
    Renderer renderer = validated_renderer();
    Scene scene{.size = {300, 300}};
    Shape& shape = scene.fill(frill(400'000));
    for (const double radius : {130.0, 12.0, 1.5}) {
        shape.transform = Affine::translate({150, 150}) * Affine::scale(radius);
        EXPECT_TRUE(matches_reference(renderer, scene)) << radius;
    }
}

TEST(GpuFills, KeepTheirOrderAmongStrokesAndGroups) {
    Random random{1};
    Scene scene{.size = {500, 400}, .background = white};
    for (int i = 0; i < 1500; ++i) {
        Shape& shape = scene.fill(blob(random.point(-20, 520), random.log_between(3, 40)), {.color = {1, 1, 0}});
        shape.stroke.width = i % 3 == 0 ? 0 : 3;
        shape.color = Color{0, 0, 1};
        if (i % 5 < 2) {
            scene.groups.push_back({.first = scene.shapes.size() - 1, .opacity = 0.7F});
        }
    }
    const std::vector<Ordering> orderings = validated_renderer().device().orderings;
    for (const Ordering ordering : orderings) {
        Renderer renderer = validated_renderer({.device = {.ordering = ordering}, .tile_side = 333});
        EXPECT_TRUE(matches_reference(renderer, scene)) << ordering_names.at(static_cast<std::size_t>(ordering));
    }
}

TEST(GpuFills, UploadARepeatedOutlineOnce) {
    Renderer renderer = validated_renderer();
    const auto uploaded_for = [&](int repeats) {
        Scene scene{.size = {200, 200}, .shapes = {filled(blob({0, 0}, 4))}};
        for (int i = 1; i < repeats; ++i) {
            scene.shapes.push_back(scene.shapes.front());
            scene.shapes.back().transform = Affine::translate(Vec2{i % 20, i / 20} * 9.7);
        }
        Drawing drawing{renderer, scene};
        EXPECT_TRUE(matches(drawing.render(viewport_of(scene)), reference::render(scene)));
        return drawing.statistics().uploaded_bytes;
    };
    static_cast<void>(uploaded_for(1)); // The first picture also uploads tables.
    EXPECT_EQ(uploaded_for(400), uploaded_for(1));
}

TEST(GpuFills, AgreeWhenRepeatsShareAStamp) {
    Renderer renderer = validated_renderer();
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
        Random random{seed};
        const Shape original = random_fill(seed).shapes.front();
        const Affine shrink = Affine::scale(random.log_between(0.03, 0.2)) * original.transform;
        Scene scene{.size = {200, 200}, .view = Affine::rotate(0.1 * (seed % 2))};
        for (int i = 0; i < 64; ++i) {
            Shape& repeat = scene.shapes.emplace_back(original);
            const Vec2 place = Vec2{i % 8, i / 8} * 28.0 + (seed % 3 == 0 ? Vec2{0.3} : random.point(0, 1));
            for (Path3& path : repeat.subpaths) {
                path = path.mapped([&](Vec3 point) { return Vec3{shrink(Vec2{point}) + place, 0}; });
            }
            repeat.transform = {};
            repeat.fill = {.color = {0, 0, i % 2 == 0 ? 1.0F : 0.0F},
                           .rule = i < 32 ? FillRule::nonzero : FillRule::evenodd};
        }
        EXPECT_TRUE(matches_reference(renderer, scene)) << "seed " << seed;
    }
}

TEST(GpuLayers, AgreeOnRandomArt) {
    Renderer renderer = validated_renderer();
    for (std::uint32_t seed = 0; seed < 300; ++seed) {
        EXPECT_TRUE(matches_reference(renderer, random_art(seed))) << "seed " << seed;
    }
}

TEST(GpuLayers, AgreeInOtherViewsTilesAndOrderings) {
    Renderer renderer = validated_renderer({.device = {.ordering = Ordering::barriers}});
    for (std::uint32_t seed = 300; seed < 330; ++seed) {
        const Scene scene = random_art(seed);
        Drawing drawing{renderer, scene};
        for (const Affine& motion : {Affine{}, Affine::rotate(1) * Affine::scale(3), Affine::scale({40, 90})}) {
            const Viewport view{{128, 128}, motion.about({64, 64})};
            EXPECT_TRUE(matches(drawing.render(view), reference::render(scene, view))) << "seed " << seed;
        }
    }
    Renderer tiled = validated_renderer({.tile_side = 50});
    for (std::uint32_t seed = 330; seed < 350; ++seed) {
        EXPECT_TRUE(matches_reference(tiled, random_art(seed))) << "seed " << seed;
    }
}

TEST(GpuLayers, BlendInEveryMode) {
    Renderer renderer = validated_renderer();
    Scene scene{.size = {64, 64}, .groups = {{.first = 2}}};
    scene.fill(rectangle({{0, 0}, {30, 50}}), {.color = {0.8F, 0.2F, 0.4F}});
    scene.fill(rectangle({{30, 0}, {64, 50}}), {.color = {0.2F, 0.6F, 0.4F, 0.6F}});
    scene.fill(rectangle({{8, 8}, {56, 56}}), {.color = {0.4F, 0.6F, 0.8F, 0.8F}});
    for (std::size_t mode = 0; mode < blend_names.size(); ++mode) {
        scene.groups.front().blend = static_cast<Blend>(mode);
        EXPECT_LE(compare(renderer.render(scene), reference::render(scene)).worst, 0.012) << blend_names.at(mode);
    }
}

TEST(GpuLayers, FilterWhatLiesFarOutsideThePicture) {
    Renderer renderer = validated_renderer();
    const Box2 everywhere{Vec2{-1e6}, Vec2{1e6}};
    for (const Filter& filter :
         {Filter{{{Offset{{-29'000, 0}}}}, everywhere}, Filter{{{Blur{Vec2{2e4}}}}, everywhere}}) {
        Scene scene{.size = {64, 64}, .groups = {{.filter = share(filter)}}};
        scene.fill(blob({58'000, 30}, 28'970));
        const Image picture = renderer.render(scene);
        EXPECT_GT(painted_area(picture), 100);
        EXPECT_LE(compare(picture, reference::render(scene)).worst, 0.02);
    }
}

TEST(GpuLayers, AverageALargeImage) {
    Image stripes{{900, 700}};
    for (int i = 0; i < 900 * 700; ++i) {
        stripes.at(i % 900, i / 900) = i % 3 == 0 ? Rgba8{255, 0, 0, 255} : Rgba8{0, 0, 255, 100};
    }
    Scene scene{.size = {20, 16}};
    scene.fill(rectangle({{0, 0}, {20, 16}}), {.paint = share(Paint{Bitmap{share(stripes)}, Affine::scale(1 / 41.0)})});
    EXPECT_LE(compare(validated_renderer().render(scene), reference::render(scene)).worst, 0.03);
}

TEST(Drawing, UploadsOnlyAnEditedShape) {
    Renderer renderer = validated_renderer();
    Random random{2};
    Scene scene{.size = {300, 300}, .groups = {{.count = 5000, .masks = {clip(blob({150, 150}, 170))}}}};
    for (int i = 0; i < 5000; ++i) {
        scene.stroke(blob(random.point(0, 300), 2), {.width = 1});
    }
    Drawing drawing{renderer, scene};
    drawing.draw(viewport_of(scene));
    for (const std::size_t index : {2500U, 7U, 2500U}) {
        const std::size_t before = drawing.statistics().uploaded_bytes;
        scene.shapes[index] = filled(blob(random.point(100, 200), 30), {.color = {1, 0, 0}});
        scene.shapes[index].stroke.width = 6;
        drawing.update(index);
        EXPECT_TRUE(matches(drawing.render(viewport_of(scene)), reference::render(scene)));
        EXPECT_THAT(drawing.statistics().uploaded_bytes - before, testing::AllOf(testing::Gt(0U), testing::Lt(2000U)));
    }
    EXPECT_EQ(drawing.statistics().preparations, 1U);

    EXPECT_THROW(drawing.update(5000), InputError);
    scene.shapes.front().stroke.width = std::nan("");
    EXPECT_THROW(drawing.update(0), InputError);
    scene.shapes.pop_back();
    EXPECT_THROW(drawing.draw(viewport_of(scene)), InputError);
}

TEST(Renderer, DrawsRightAfterItsFirstPictureFailed) {
    bool fails = true;
    Renderer renderer = validated_renderer({.shaders = [&](std::string_view file, std::string_view macro) {
        return fails && file == "stroke.tese" ? throw InputError("no shader") : built_in_shader(file, macro);
    }});
    Scene scene{.size = {64, 64}};
    scene.fill(blob({32, 32}, 20), {.color = white}).stroke.width = 4;
    EXPECT_THROW(static_cast<void>(renderer.render(scene)), InputError);
    fails = false;
    EXPECT_TRUE(matches_reference(renderer, scene));
}

} // namespace
} // namespace curvet::test
