#include "curvet/curves/catmull_rom.hpp"
#include "curvet/gpu/draw_plan.hpp"
#include "curvet/gpu/mask_table.hpp"
#include "curvet/reference/render.hpp"
#include "curvet/validate/picture_errors.hpp"
#include "scenes.hpp"
#include "support/matchers.hpp"
#include "support/pictures.hpp"

#include <bit>

namespace curvet::test {
namespace {

Scene knot() {
    Scene scene{.size = {200, 150}, .background = white};
    scene.stroke(catmull_rom<Vec2>({{20, 20}, {180, 130}, {170, 25}, {30, 120}}, {.closed = true}), {.width = 9},
                 Color{0, 0.4F, 1, 0.7F});
    return scene;
}

Viewport moved(const Scene& scene, const Affine& motion) {
    return {scene.size, motion.about(scene.size / 2.0) * scene.view};
}

std::uint32_t most_steps(const Capture& capture) {
    return std::ranges::max(capture.vertices, {}, &CapturedVertex::steps).steps;
}

TEST(Drawing, PansTurnsAndZoomsWithoutTheCpu) {
    Renderer renderer = validated_renderer();
    const Scene scene = knot();
    Drawing drawing{renderer, scene};
    const std::uint32_t steps_at_first = most_steps(drawing.capture(viewport_of(scene)));
    for (const Affine& motion :
         {Affine::translate({70, -20}), Affine::translate({1e5, 0}), Affine::rotate(2), Affine::scale(0.1)}) {
        const Viewport viewport = moved(scene, motion);
        EXPECT_TRUE(matches(drawing.render(viewport), reference::render(scene, viewport)));
    }
    EXPECT_GT(most_steps(drawing.capture(moved(scene, Affine::scale(15)))), steps_at_first);
    EXPECT_EQ(drawing.statistics().preparations, 1U);
}

TEST(Drawing, PreparesAgainForViewsThatItsPatchesCannotServe) {
    Renderer renderer = validated_renderer();
    const Scene scene = knot();
    Drawing drawing{renderer, scene};
    std::size_t expected = 0;
    for (const Affine& motion :
         {Affine{}, Affine::scale({1, 0.3}), Affine::scale(500), Affine{}, Affine::scale({-1, 1})}) {
        const Viewport viewport = moved(scene, motion);
        EXPECT_TRUE(matches(drawing.render(viewport), reference::render(scene, viewport)));
        EXPECT_EQ(drawing.statistics().preparations, ++expected);
    }
}

TEST(Drawing, TakesOneDrawCallOnHardware) {
    Renderer renderer = validated_renderer({.ignore_driver_faults = true});
    const Scene scene = bench::make_scene("thin", 3, 0.01);
    Drawing drawing{renderer, scene};
    EXPECT_TRUE(matches(drawing.render(viewport_of(scene)), reference::render(scene)));
    EXPECT_EQ(drawing.statistics().draw_calls, renderer.ordering() == Ordering::barriers ? 2 * scene.shapes.size() : 1);
}

TEST(Drawing, MakesOnlyTheDashesNearADeepZoom) {
    Renderer renderer = validated_renderer();
    Scene scene{.size = {64, 64}, .view = zoom_on({3e4, 4e4}, 1e4, {64, 64})};
    scene.stroke(polyline<Vec2>({{0, 0}, {6e4, 8e4}}), {.width = 1e-3, .dash = {1e-3, 7e-4}});
    Drawing drawing{renderer, scene};
    const Image picture = drawing.render(viewport_of(scene));
    EXPECT_TRUE(matches(picture, reference::render(scene)));
    EXPECT_GT(painted_area(picture), 400);
    EXPECT_LT(drawing.statistics().patches, 2000U);
}

TEST(Renderer, TilesWithoutSeams) {
    const Image whole = validated_renderer().render(knot());
    EXPECT_LE(compare(validated_renderer({.tile_side = 37}).render(knot()), whole).worst, 0.02);
}

TEST(Renderer, DrawsAPictureWiderThanTheDeviceAllows) {
    Renderer renderer = validated_renderer();
    Scene scene{.size = {40'000, 24}};
    scene.stroke(Path2{{{3, 3}, {1e4, 60}, {3e4, -40}, {39'990, 20}}},
                 {.width = 5, .cap = Cap::round, .dash = {900, 45}});
    EXPECT_TRUE(matches_reference(renderer, scene));
}

TEST(Renderer, LeavesNoSeamsInsideAStroke) {
    Renderer renderer = validated_renderer();
    Scene scene = knot();
    scene.background = transparent;
    for (const Profile<double>& width : {Profile<double>{24}, Profile<double>{10, 30}}) {
        scene.shapes.front().stroke.width = width;
        const Image picture = renderer.render(scene);
        const Image truth = reference::render(scene);
        const int inside = std::ranges::max(picture.pixels(), {}, [](Rgba8 pixel) { return pixel.a; }).a;
        EXPECT_NEAR(inside, 0.7 * 255, 1);
        for (int y = 1; y + 1 < 150; ++y) {
            for (int x = 1; x + 1 < 200; ++x) {
                const bool deep = std::min({truth.at(x - 1, y).a, truth.at(x + 1, y).a, truth.at(x, y - 1).a,
                                            truth.at(x, y + 1).a}) >= 178;
                ASSERT_TRUE(!deep || int{picture.at(x, y).a} == inside) << x << ", " << y;
            }
        }
    }
}

TEST(Renderer, GivesTheSameBytesAgain) {
    Renderer renderer = validated_renderer();
    const Image first = renderer.render(knot());
    static_cast<void>(renderer.render(bench::make_scene("thick", 1, 0.01)));
    EXPECT_TRUE(renderer.render(knot()) == first);
}

TEST(Renderer, DrawsNothingForNothing) {
    Renderer renderer = validated_renderer();
    Scene scene = knot();
    scene.shapes.front().transform = Affine::scale({1, 0});
    EXPECT_THAT(renderer.render(scene).pixels(), testing::Each(Rgba8{255}));
    EXPECT_THAT(renderer.render({.size = {3, 2}}).pixels(), testing::Each(Rgba8{0}));
}

TEST(Renderer, KeepsBadNumbersFromTheDevice) {
    Renderer renderer = validated_renderer();
    Scene scene = knot();
    EXPECT_THAT(complaint([&] { return renderer.render(scene, {{8, 8}, Affine::scale(HUGE_VAL)}); }),
                testing::HasSubstr("transform"));
    scene.shapes.front().stroke.width = std::nan("");
    EXPECT_THAT(complaint([&] { return renderer.render(scene); }), testing::HasSubstr("width"));
}

TEST(Renderer, ChoosesADeviceByNumberOrName) {
    const std::string name = list_devices().front().name;
    EXPECT_EQ(validated_renderer({.device = {.device = "0"}}).device().name, name);
    EXPECT_EQ(validated_renderer({.device = {.device = name}}).device().name, name);
    EXPECT_THROW(static_cast<void>(validated_renderer({.device = {.device = "no such device"}})), DeviceError);
}

TEST(DrawPlan, KeepsEachDrawUnderLavapipesLimit) {
    const gpu::Patch finest{.ends = {{{1, 1}, {2, 2}}},
                            .legs = {},
                            .pen_axis = {1, 0},
                            .ribs = {},
                            .radii = {},
                            .reaches = {},
                            .colors = {},
                            .flags_and_path = 1,
                            .bend = 1e6};
    const gpu::DrawPlan plan = gpu::plan_draws(std::vector(1000, finest), std::array{gpu::IndexRange{0, 1000}},
                                               {{8, 8}, {}}, {.limit_vertices = true});
    ASSERT_EQ(plan.groups.size(), 1U);
    EXPECT_EQ(plan.indices.size(), 1000U);
    // 62 columns of three vertices, less the two ends of the middle row.
    EXPECT_THAT(plan.groups.front().draws,
                testing::Each(testing::Field(&gpu::IndexRange::count, testing::Le(65'535U / 187))));
}

TEST(MaskTable, HasCountedNestedAndComplementaryMasks) {
    const std::vector<std::uint64_t> masks = gpu::half_plane_masks();
    const auto at = [&](int row, int count) {
        return masks.at(static_cast<std::size_t>(row) * 65 + static_cast<std::size_t>(count));
    };
    for (int row = 0; row < gpu::mask_directions; ++row) {
        for (int count = 1; count <= gpu::sample_count; ++count) {
            ASSERT_EQ(std::popcount(at(row, count)), count);
            ASSERT_EQ(at(row, count - 1) & ~at(row, count), 0U);
            ASSERT_EQ(at(row, count),
                      ~at((row + gpu::mask_directions / 2) % gpu::mask_directions, gpu::sample_count - count));
        }
    }
}

} // namespace
} // namespace curvet::test
