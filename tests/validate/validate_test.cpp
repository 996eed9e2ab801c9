#include "curvet/reference/render.hpp"
#include "curvet/validate/hard_cases.hpp"
#include "curvet/validate/picture_errors.hpp"
#include "curvet/validate/validate.hpp"
#include "curvet/validate/vertex_errors.hpp"
#include "support/pictures.hpp"

#include <gmock/gmock.h>

namespace curvet::test {
namespace {

using testing::HasSubstr;

Scene wave() {
    Scene scene{.size = {256, 256}};
    scene.stroke(Path2{{{20, 200}, {60, -80}, {190, 330}, {230, 40}}}, {.width = 12}, Color{0, 0, 0, 0.6F});
    return scene;
}

TEST(Validate, PassesEveryHardCase) {
    Renderer renderer = validated_renderer();
    for (const HardCase& hard : hard_cases()) {
        EXPECT_GT(painted_area(reference::render(hard.scene)), 40) << hard.name;
        for (const Check& check : validate(renderer, hard.scene, viewport_of(hard.scene))) {
            EXPECT_NE(check.status, Status::fail) << hard.name << ": " << check.name << ": " << check.detail;
        }
    }
}

TEST(PictureErrors, CatchFaultyPictures) {
    const Image truth = reference::render(wave());
    const auto with_fault = [&](const auto& plant) {
        Scene scene = wave();
        plant(scene);
        return compare(reference::render(scene), truth);
    };
    EXPECT_TRUE(with_fault([](Scene&) {}).acceptable());
    EXPECT_FALSE(with_fault([](Scene& scene) { scene.view = Affine::translate({0.25, 0}); }).acceptable());
    EXPECT_FALSE(with_fault([](Scene& scene) { scene.shapes[0].stroke.cap = Cap::round; }).acceptable());
    EXPECT_FALSE(with_fault([](Scene& scene) { scene.shapes.push_back(scene.shapes[0]); }).acceptable());

    Image speck = truth;
    speck.at(5, 7).a = 30;
    EXPECT_EQ(compare(speck, truth).wrong_pixels, 1U);
    EXPECT_EQ(compare(speck, truth).first_wrong, glm::ivec2(5, 7));
}

TEST(VertexErrors, CatchFaultyVertices) {
    Renderer renderer = validated_renderer();
    const Scene scene = wave();
    const Capture clean = Drawing{renderer, scene}.capture(viewport_of(scene));
    const auto with_fault = [&](const auto& plant) {
        Capture capture = clean;
        plant(capture);
        const VertexErrors errors = compare(capture, scene, viewport_of(scene));
        return errors.acceptable() ? "none" : errors.worst_at;
    };
    EXPECT_EQ(with_fault([](Capture&) {}), "none");
    EXPECT_THAT(with_fault([](Capture& capture) { capture.vertices[0].centre.x += 0.05F; }),
                testing::AllOf(HasSubstr("path 0, segment 0, t = "), HasSubstr("off the curve")));
    EXPECT_THAT(with_fault([](Capture& capture) { capture.vertices[0].centre.x = NAN; }), HasSubstr("off the curve"));
    EXPECT_THAT(with_fault([](Capture& capture) { capture.vertices[0].position.x = NAN; }), HasSubstr("not a number"));
    EXPECT_THAT(with_fault([](Capture& capture) { capture.overflowed = true; }), HasSubstr("too many"));
    EXPECT_THAT(with_fault([](Capture& capture) {
                    std::erase_if(capture.vertices, [](const auto& v) { return v.step == 1; });
                }),
                HasSubstr("lacks a step"));
    EXPECT_THAT(with_fault([](Capture& capture) {
                    std::ranges::for_each(capture.vertices,
                                          [](auto& v) { v.position = glm::mix(v.position, v.centre, 0.2F); });
                }),
                HasSubstr("outside its triangles"));
}

} // namespace
} // namespace curvet::test
