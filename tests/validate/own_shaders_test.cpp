#include "curvet/curves/catmull_rom.hpp"
#include "curvet/validate/embedded_text.hpp"
#include "curvet/validate/own_shaders.hpp"
#include "support/failures.hpp"
#include "support/matchers.hpp"
#include "support/pictures.hpp"
#include "support/random_scene.hpp"

namespace curvet::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

ShaderText example_with(const std::string& name, std::string_view right, std::string_view wrong) {
    return {name, replaced(std::string{embedded_text(name)}, right, wrong)};
}

OwnShaders control_with(std::string_view right, std::string_view wrong) {
    return {.control = example_with("curve.tesc", right, wrong)};
}
OwnShaders evaluation_with(std::string_view right, std::string_view wrong) {
    return {.evaluation = example_with("curve.tese", right, wrong)};
}

std::string failures_of(const gpu::Probe& probe, const OwnShaders& shaders) {
    Scene scene{.size = {400, 300}};
    scene.stroke(catmull_rom<Vec2>({{20, 20}, {380, 260}, {340, 50}, {60, 240}}, {.closed = true}), {.width = 12});
    return failures(OwnShaderValidator{probe, shaders}.validate("", scene, viewport_of(scene)));
}

TEST(OwnShaders, TheExamplePassesOnRandomPathsByEveryRoute) {
    const std::vector<CaptureRoute> routes = gpu::Probe{validated()}.device().capture_routes;
    for (const CaptureRoute route : routes) {
        const OwnShaderValidator validator{gpu::Probe{validated({.capture_route = route})}, {}};
        std::size_t passes = 0;
        for (std::uint32_t seed = 0; seed < 300; ++seed) {
            const Scene scene = random_scene(seed);
            const Subject subject = validator.validate("", scene, viewport_of(scene, {.scale = 4}));
            EXPECT_EQ(failures(subject), "") << "seed " << seed;
            passes += subject.count(Status::pass);
        }
        EXPECT_GT(passes, 1100U);
    }
}

TEST(OwnShaders, MayUseIsolinesAndIncludes) {
    OwnShaders shaders = evaluation_with("layout(quads, equal_spacing) in;", "#include \"domain.glsl\"");
    shaders.read_include = [](const std::string& path) {
        return path == "domain.glsl" ? "layout(isolines) in;" : "#error";
    };
    EXPECT_EQ(failures_of(gpu::Probe{validated()}, shaders), "");
}

TEST(OwnShaders, FaultsAreCaughtAndLocated) {
    const gpu::Probe probe{validated()};
    const std::string place = ": path 0, segment [0-3], t = [^:]*";
    for (const auto& [shaders, finding] : std::initializer_list<std::pair<OwnShaders, std::string>>{
             {evaluation_with("3.0 * s * s * t * p1", "3.001 * s * s * t * p1"),
              "deviation" + place + ": the vertex is off"},
             {evaluation_with("p1 = gl_in[1]", "p1 = gl_in[2]"), "deviation" + place},
             {evaluation_with("vec2(-tangent.y, tangent.x)", "vec2(tangent.y, -tangent.x)"),
              "deviation" + place + ": the normal is flipped"},
             {evaluation_with("point.xy +", "point.xy + 0.5 +"), "deviation" + place},
             {evaluation_with("point.xy +", "point.xy / min(t, 1e-20) * min(t, 1e-20) +"),
              "deviation" + place + ".*not a number"},
             {evaluation_with("t = gl_TessCoord.x;", "t = gl_TessCoord.x * 0.999;"),
              "cracks" + place + ": the vertices stop short"},
             {evaluation_with("point.xy +", "point.xy + 0.01 * t +"),
              "cracks" + place + ": a patch does not start where"},
             {control_with("= steps;", "= ceil(steps / 2.0);"), "chord error" + place},
             {control_with("= steps;", "= gl_PrimitiveID == 2 ? 0.0 : steps;"),
              "deviation: path 0, segment 2, t = 0: the patch has no vertices"},
             {control_with("CURVET_TOLERANCE", "1e-6"), "wasted vertices" + place},
         }) {
        OwnShaders loose = shaders;
        loose.tolerance = 1;
        EXPECT_THAT(failures_of(probe, loose), ContainsRegex(finding));
    }
}

TEST(OwnShaders, MustCompileAndFollowTheInterface) {
    for (const auto& [shaders, message] : std::initializer_list<std::pair<OwnShaders, std::string_view>>{
             {control_with("ceil(", "ceiling("), "curve.tesc:11: error: 'ceiling'"},
             {control_with("void main", "#include \"other.glsl\"\nvoid main"), "curve.tesc:5: error"},
             {OwnShaders{.evaluation = ShaderText{"bare.tese", "#version 450\nlayout(quads) in;\nvoid main() {}"}},
              "must declare `layout(location = 0) out vec2 curve_coord`"},
             {evaluation_with("layout(quads, equal_spacing) in;", ""), "must specify an input layout primitive"},
             {evaluation_with("void main", "layout(push_constant) uniform P { float w; };\nvoid main"),
              "push constants are not supplied"},
             {control_with("void main", "layout(location = 3) in vec2 points[];\nvoid main"),
              "nothing writes its input at location 3"},
         }) {
        EXPECT_THAT(complaint([&shaders = shaders] { return harness(shaders, CaptureRoute::stores); }),
                    HasSubstr(message));
    }
}

} // namespace
} // namespace curvet::test
