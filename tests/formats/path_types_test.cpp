#include "curvet/curves/b_spline.hpp"
#include "curvet/curves/bezier.hpp"
#include "curvet/curves/c2_spline.hpp"
#include "curvet/curves/catmull_rom.hpp"
#include "curvet/curves/chaikin.hpp"
#include "curvet/curves/hermite.hpp"
#include "curvet/curves/kochanek_bartels.hpp"
#include "curvet/formats/read_scene.hpp"
#include "support/matchers.hpp"

namespace curvet::test {
namespace {

/// A path of three points with these keys, which are on line 2.
Path3 read(const std::string& keys) {
    const std::string text = "{\"paths\": [{\"points\": [[0, 0], [6, 0, 3], [6, 9]],\n" + keys + "}]}";
    return parse_scene(text, {"in.json"}).shapes.at(0).subpaths.at(0);
}

TEST(PathTypes, ReadTheirKeys) {
    const std::vector<Vec3> points{{0, 0, 0}, {6, 0, 3}, {6, 9, 0}};
    const Vec3 x{3, 0, 0};
    const Vec3 y{0, 3, 0};
    for (const auto& [keys, expected] : std::initializer_list<std::pair<std::string, Path3>>{
             {R"("type": "cardinal", "tension": 0.5, "ends": "zero")", catmull_rom(points, {0, 0.5, EndRule::zero})},
             {R"("type": "b-spline", "ends": "repeat")", b_spline(points, {EndRule::repeat})},
             {R"("type": "b-spline", "closed": true)", b_spline(points, {.closed = true})},
             {R"("type": "kochanek-bartels", "tension": 0.5, "bias": [0, 1, 0], "continuity": -1, "times": [0, 1, 4])",
              kochanek_bartels(points, {{{0.5, -1, 0}, {0.5, -1, 1}, {0.5, -1, 0}}, {0, 1, 4}})},
             {R"("type": "c2")", c2_spline(points)},
             {R"("type": "c2", "alpha": 1, "start_tangent": [3, 0], "end_tangent": [0, 3])",
              c2_spline(points, {1, x, y})},
             {R"("type": "chaikin")", chaikin(points)},
             {R"("type": "chaikin", "iterations": 2, "closed": true)", polyline(cut_corners(points, 2, true), true)},
             {R"("type": "bezier", "degree": 1)", polyline(points)},
             {R"("type": "bezier", "degree": 2, "tolerance": 1)", bezier_path(points, {.degree = 2})},
             {R"("type": "hermite", "tangents": [[3, 0], [3, 0], [3, 0]], "in_tangents": [[0, 3], [0, 3], [0, 3]],
                 "times": [0, 1, 3, 7], "closed": true)",
              hermite(points, {4.0 * y, y, 2.0 * y}, {x, 2.0 * x, 4.0 * x}, true)},
         }) {
        EXPECT_TRUE(read(keys) == expected) << keys;
    }
}

TEST(PathTypes, NameTheKeyAtFault) {
    for (const auto& [keys, message] : std::initializer_list<std::pair<std::string, std::string>>{
             {R"("type": "bezier", "degree": 4)", "1: paths[0].points: a Bézier path of degree 4 needs 4n+1 points"},
             {R"("type": "bezier", "degree": 1.5)", "2: paths[0].degree: expected a whole number"},
             {R"("type": "chaikin", "iterations": 99)", "2: paths[0].iterations: 99 is out of range"},
             {R"("type": "kochanek-bartels", "times": [0, 1, 1])", "2: paths[0].times: times must rise"},
             {R"("type": "kochanek-bartels", "times": [0, 1, 2], "closed": true)", "times: expected 4 times"},
             {R"("type": "kochanek-bartels", "bias": [0, 1])", "2: paths[0].bias: expected a number, or one for each"},
             {R"("type": "b-spline", "ends": "omit")", "needs at least four points"},
             {R"("type": "b-spline", "bias": 1)", "2: paths[0].bias: only a kochanek-bartels path has this key"},
             {R"("type": "c2", "end_tangent": [1, 0], "closed": true)", "a closed path has no ends"},
             {R"("type": "chaikin", "iteration": 1)", "did you mean 'iterations'?"},
         }) {
        EXPECT_THAT(complaint([&keys = keys] { return read(keys); }), testing::HasSubstr(message));
    }
}

} // namespace
} // namespace curvet::test
