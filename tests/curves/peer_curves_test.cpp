#include "curvet/curves/b_spline.hpp"
#include "curvet/curves/bezier.hpp"
#include "curvet/curves/c2_spline.hpp"
#include "curvet/curves/catmull_rom.hpp"
#include "curvet/curves/places.hpp"
#include "support/matchers.hpp"

namespace curvet::test {
namespace {

/// Points that another library gave, at shares of t over its whole curve.
struct Pinned {
    std::string name;
    Path3 path;
    std::array<Vec3, 3> expected;
    std::array<double, 3> shares{0.07, 0.45, 0.96};
};

class PeerCurves : public testing::Test {
protected:
    static void expect_points(std::initializer_list<Pinned> curves) {
        for (const auto& [name, path, expected, shares] : curves) {
            for (std::size_t i = 0; i < shares.size(); ++i) {
                EXPECT_TRUE(near(point_at(path, parameter_at_progress(path, shares[i])), expected[i], 1e-9)) << name;
            }
        }
    }

    const std::vector<Vec3> points{{0, 0, 1}, {9, 0, -2}, {9, 16, 4}, {34, 16, 0}, {31, 19, 7}, {12, 30, 3}};
    const std::vector<Vec3> flat{{0, 0, 0}, {9, 0, 0}, {9, 16, 0}, {34, 16, 0}, {31, 19, 0}, {12, 30, 0}};
};

// From getPoint in three.js r188. The first eight are CatmullRomCurve3, whose tension T is 1 - 2 T here.
TEST_F(PeerCurves, AreThoseOfThreeJs) {
    expect_points({
        {"centripetal",
         catmull_rom(points, {.alpha = 0.5}),
         {{{3.455975322252, -0.405302038968, -0.303980038697},
           {14.224730338742, 17.345858563021, 3.385198177208},
           {16.079944492538, 27.679493929733, 4.110069985303}}}},
        {"centripetal, closed",
         catmull_rom(points, {.alpha = 0.5, .closed = true}),
         {{{3.404203165354, -1.326658700681, -0.491202968612},
           {28.47265883291, 16.179129599846, 0.062360695055},
           {0.045180444338, 5.536297870397, 1.731145936214}}}}, // NOLINT(modernize-use-std-numbers)
        {"chordal",
         catmull_rom(points, {.alpha = 1}),
         {{{3.405824741151, -0.25249329252, -0.229959898412},
           {14.365304254885, 17.661619098921, 3.173552470754},
           {16.053346814534, 27.733952749105, 4.340458963075}}}},
        {"chordal, closed",
         catmull_rom(points, {.alpha = 1, .closed = true}),
         {{{3.707925105887, -0.60594372309, -0.413939810121},
           {29.367601717938, 15.860868957956, -1.164698864754},
           {-2.102254300559, 5.17468218373, 2.264546385799}}}},
        {"catmullrom",
         catmull_rom(points, {.alpha = 0}),
         {{{3.5083125, -0.637, -0.4083125}, {14.1484375, 17.0546875, 3.4453125}, {16.056, 27.672, 3.976}}}},
        {"catmullrom, closed",
         catmull_rom(points, {.alpha = 0, .closed = true}),
         {{{2.75688, -2.937816, -0.64976}, {27.7705, 16.2835, 0.7065}, {1.271232, 6.018048, 1.505536}}}},
        {"catmullrom, tension 0.2",
         catmull_rom(points, {.alpha = 0, .tension = 0.6}),
         {{{2.924775, -0.2548, -0.070475}, {13.403125, 16.421875, 3.403125}, {14.808, 28.3824, 3.64}}}},
        {"catmullrom, tension 0.2, closed",
         catmull_rom(points, {.alpha = 0, .tension = 0.6, .closed = true}),
         {{{3.1602816, -1.1751264, -0.3457472}, {28.2682, 16.1134, 0.801}, {1.5535872, 5.0199552, 1.3763968}}}},
        {"SplineCurve",
         catmull_rom(flat, {.alpha = 0, .ends = EndRule::repeat}),
         {{{2.842875, -0.637, 0}, {14.1484375, 17.0546875, 0}, {14.84, 28.376, 0}}}},
        {"QuadraticBezierCurve3",
         bezier_path<Vec3>({points[0], points[1], points[2]}, {.degree = 2}),
         {{{1.2159, 0.0784, 0.6241}, {6.2775, 3.24, 0.1225}, {8.9856, 14.7456, 3.5344}}}},
        {"CubicBezierCurve3",
         bezier_path<Vec3>({points[0], points[1], points[2], points[3]}),
         {{{1.769362, 0.224224, 0.495783}, {9.78075, 6.804, 0.686125}, {31.117824, 15.925248, 0.433216}}}},
    });
}

// From the Béziers that d3-shape 3.2.1 draws. Its loops start one segment later, so the last was moved to the front.
TEST_F(PeerCurves, AreThoseOfD3) {
    expect_points({
        {"curveCatmullRom",
         catmull_rom(flat, {.ends = EndRule::zero}),
         {{{2.12625, -0.4095, 0}, {14.368607516906, 17.320734659144, 0}, {13.63864417392, 29.11518316497, 0}}}},
        {"curveCatmullRom.alpha(1)",
         catmull_rom(flat, {.alpha = 1, .ends = EndRule::zero}),
         {{{2.07711, -0.257985, 0}, {14.816599054144, 17.435255577025, 0}, {13.461213233174, 29.3293274299, 0}}}},
        {"curveCatmullRomOpen",
         catmull_rom(flat, {.ends = EndRule::omit}),
         {{{9.589024, 2.409472, 0}, {17.516696857606, 17.232376829889, 0}, {31.561051053731, 18.576820590472, 0}}}},
        {"curveCatmullRomClosed",
         catmull_rom(flat, {.closed = true}),
         {{{3.426242889067, -1.298963912665, 0},
           {28.985953173017, 15.941823891077, 0},
           {-0.021290228889, 5.518016213223, 0}}}},
        {"curveCardinal",
         catmull_rom(flat, {.alpha = 0, .ends = EndRule::zero}),
         {{{2.1774375, -0.637, 0}, {14.1484375, 17.0546875, 0}, {13.624, 29.08, 0}}}},
        {"curveCardinal.tension(0.3)",
         catmull_rom(flat, {.alpha = 0, .tension = 0.3, .ends = EndRule::zero}),
         {{{2.28493125, -0.4459, 0}, {13.77578125, 16.73828125, 0}, {13.7296, 29.0128, 0}}}},
        {"curveCardinalOpen",
         catmull_rom(flat, {.alpha = 0, .ends = EndRule::omit}),
         {{{9.154287, 2.590224, 0}, {17.0163125, 17.0635625, 0}, {32.280832, 18.24928, 0}}}},
        {"curveCardinalClosed",
         catmull_rom(flat, {.alpha = 0, .closed = true}),
         {{{2.75688, -2.937816, 0}, {27.7705, 16.2835, 0}, {1.271232, 6.018048, 0}}}},
        {"curveBasis",
         b_spline(flat, {.ends = EndRule::zero}),
         {{{3.828, 0.170666666667, 0}, {15.293104166667, 14.364020833333, 0}, {20.113333333333, 25.289333333333, 0}}},
         {0.2, 0.45, 0.8}},
        {"curveBasisOpen",
         b_spline(flat, {.ends = EndRule::omit}),
         {{{8.299029, 4.650074666667, 0}, {18.6941875, 15.289104166667, 0}, {29.534677333333, 19.549493333333, 0}}}},
        {"curveBasisClosed",
         b_spline(flat, {.closed = true}),
         {{{4.35176, 1.173128, 0}, {25.011833333333, 16.0995, 0}, {4.432544, 9.300416, 0}}}},
        {"curveNatural",
         c2_spline(flat),
         {{{4.582760167464, -1.675227272727, 0},
           {14.183986244019, 17.482954545455, 0},
           {16.137148325359, 27.503272727273, 0}}}},
    });
}

} // namespace
} // namespace curvet::test
