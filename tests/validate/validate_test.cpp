#include "curvet/formats/files.hpp"
#include "curvet/reference/render.hpp"
#include "curvet/validate/full_contrast.hpp"
#include "curvet/validate/hard_cases.hpp"
#include "curvet/validate/picture_errors.hpp"
#include "curvet/validate/shader_compiler.hpp"
#include "curvet/validate/validate.hpp"
#include "support/failures.hpp"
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

TEST(Validate, PassesEveryHardCaseByEveryCaptureRoute) {
    const std::vector<CaptureRoute> routes = validated_renderer().device().capture_routes;
    ASSERT_FALSE(routes.empty());
    for (const CaptureRoute route : routes) {
        Renderer renderer = validated_renderer({.device = {.capture_route = route}});
        std::size_t passes = 0;
        for (const NamedScene& hard : hard_cases()) {
            EXPECT_GT(painted_area(reference::render(hard.scene)), 40) << hard.name;
            const Subject subject = validate(renderer, hard.name, hard.scene, viewport_of(hard.scene));
            EXPECT_EQ(failures(subject), "") << hard.name;
            passes += subject.count(Status::pass);
        }
        EXPECT_GT(passes, 5 * hard_cases().size());
    }
}

TEST(Validate, PassesEveryHardFill) {
    Renderer renderer = validated_renderer();
    for (const NamedScene& hard : hard_fills()) {
        EXPECT_GT(painted_area(reference::render(hard.scene)), 1000) << hard.name;
        EXPECT_EQ(failures(validate(renderer, hard.name, hard.scene, viewport_of(hard.scene))), "") << hard.name;
    }
}

TEST(Validate, PassesEveryHardRibbon) {
    Renderer renderer = validated_renderer();
    for (const NamedScene& hard : hard_ribbons()) {
        EXPECT_GT(painted_area(reference::render(hard.scene)), 1000) << hard.name;
        EXPECT_EQ(failures(validate(renderer, hard.name, hard.scene, viewport_of(hard.scene))), "") << hard.name;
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
    EXPECT_EQ(compare(speck, truth).worst_pixel, glm::ivec2(5, 7));
}

TEST(FullContrast, ShowsErrorsThatThePictureHides) {
    const auto card = [](double fill_edge, double clip_edge) {
        Scene scene{.size = {64, 64}, .background = white};
        const Color paper{0.95F, 0.95F, 0.95F};
        scene.fill(rectangle({{0, 0}, {64, 64}}), {.color = paper});
        const Paint faint{LinearGradient{.to = {64, 0}, .ramp = {{{0, paper}, {1, white}}}}};
        scene.fill(rectangle({{8, 8}, {fill_edge, 56}}), {.paint = share(faint)});
        const Artwork window{{filled(rectangle({{0, 0}, {64, clip_edge}}), {.color = {1, 1, 1, 0.1F}})}};
        scene.groups = {{.first = 1, .opacity = 0.05F, .blend = Blend::multiply, .masks = {{share(window)}}}};
        return scene;
    };
    const Scene truth = card(40, 30);
    for (const Scene& faulty : {card(41, 30), card(40, 31)}) {
        EXPECT_TRUE(compare(reference::render(faulty), reference::render(truth)).acceptable());
        EXPECT_EQ(
            compare(reference::render(at_full_contrast(faulty)), reference::render(at_full_contrast(truth))).worst, 1);
    }
}

struct PlantedFault {
    const char* name;
    const char* file;
    const char* right;
    const char* wrong;
    const char* finding; ///< The check that must fail, and what it must say.
};

constexpr auto planted_faults = std::to_array<PlantedFault>({
    {"WrongBernsteinWeight", "stroke.tese", "(u * (1.0 - v) + v * (1.0 - u))", "(1.01 * u * (1.0 - v) + v * (1.0 - u))",
     "positions: path 1, segment 0, t = [^:]*: the vertex is off the curve"},
    {"LevelTooLow", "stroke.tesc", "ceil(sqrt", "floor(sqrt",
     "levels: path 1, segment 0, t = [^:]*: the level is too low"},
    {"SwappedHandles", "stroke.vert", "in_pen_space(first_legs)", "in_pen_space(first_legs.zwxy)",
     "positions: path 1, segment 0, t = "},
    {"FlippedNormal", "stroke.tese", "end.tangent = normalize(", "end.tangent = -normalize(",
     "positions: path 1, segment 0, t = [^:]*: the normal or the width is wrong"},
    {"CrackBetweenPatches", "stroke.tese", "end.point = piece.ends.zw;",
     "end.point = piece.ends.zw - 0.01 * piece.ribs.zw;", "seams: path [01], segment 0, t = "},
    {"DroppedPatch", "stroke.tesc", "is_in_view(piece) ?", "is_in_view(piece) && (piece.paint.z & 255u) != 1u ?",
     "levels: path 1, segment 0, t = [^:]*: a patch in view was dropped"},
    {"HalfPixelShift", "coverage.glsl", "gl_FragCoord.xy - current", "gl_FragCoord.xy - 0.5 - current",
     "coverage: path [01], segment 0, t = "},
    {"WrongCap", "stroke.tese", "end.reach = piece.radii_and_reaches.w;",
     "end.reach = piece.radii_and_reaches.w * 0.5;", "picture: path 0, segment 0, t = 1,"},
    {"DoubleBlending", "stroke.tese", "end.color, number,", "end.color, number + 64u * index,",
     "picture: path [01], segment 0, t = "},
    {"NotANumber", "stroke.tese", "end.point = point;",
     "end.point = point + (index == 1u ? uintBitsToFloat(piece.paint.w | 0x7fc00000u) : 0.0);",
     "positions: path 1, segment 0, t = [^:]*: .*not a number"},
    {"RectangleTooNarrow", "stroke.tese", "float y = radius +", "float y = 0.5 * radius +",
     "cover: path [01], segment 0, t = "},
});

class Planted : public testing::TestWithParam<PlantedFault> {};

TEST_P(Planted, FaultIsCaughtAndLocated) {
    const PlantedFault& fault = GetParam();
    bool planted = false;
    const auto read = [&](const std::string& name) {
        const std::string text = read_file(CURVET_SOURCE_DIR "/shaders/" + name);
        planted |= name == fault.file;
        return name == fault.file ? replaced(text, fault.right, fault.wrong) : text;
    };
    const ShaderSource faulty = [&](std::string_view file, std::string_view macro) {
        const std::map<std::string, ShaderStage> stages{{".vert", ShaderStage::vertex},
                                                        {".tesc", ShaderStage::control},
                                                        {".tese", ShaderStage::evaluation},
                                                        {".frag", ShaderStage::fragment}};
        const std::string name{file};
        return compile_shader({name, read(name)}, stages.at(extension_of(name)),
                              {{{macro.empty() ? "NOTHING" : std::string{macro}, "1"}}, read});
    };
    Renderer renderer = validated_renderer({.shaders = faulty});
    Scene scene{.size = {512, 512}};
    scene.stroke(Path2{{{30, 480}, {100, 470}, {200, 490}, {300, 480}}}, {.width = 20, .cap = Cap::round},
                 Color{0, 0, 0, 0.6F});
    scene.stroke(Path2{{{40, 400}, {120, -160}, {380, 660}, {460, 80}}}, {.width = 24}, Color{0, 0, 0, 0.6F});
    EXPECT_THAT(failures(validate(renderer, "", scene, viewport_of(scene))), testing::ContainsRegex(fault.finding));
    EXPECT_TRUE(planted);
}

INSTANTIATE_TEST_SUITE_P(Renderer, Planted, testing::ValuesIn(planted_faults),
                         [](const auto& test) { return test.param.name; });

TEST(Validate, NeverPassesAnOverflow) {
    const std::vector<CaptureRoute> routes = validated_renderer().device().capture_routes;
    for (const CaptureRoute route : routes) {
        Renderer renderer = validated_renderer({.device = {.capture_route = route}, .max_captured_vertices = 20});
        EXPECT_THAT(failures(validate(renderer, "", wave(), viewport_of(wave()))), HasSubstr("overflowed"));
    }
}

} // namespace
} // namespace curvet::test
