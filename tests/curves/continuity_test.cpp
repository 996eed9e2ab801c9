#include "curvet/curves/catmull_rom.hpp"
#include "curvet/curves/continuity.hpp"
#include "support/random_curves.hpp"

#include <gmock/gmock.h>

namespace curvet::test {
namespace {

constexpr Cubic2 arch{{{{0, 0}, {1, 3}, {3, 3}, {4, 0}}}};

TEST(Joint, IsTheBestContinuityThatHolds) {
    EXPECT_EQ(joint(arch, Cubic2::line({5, 0}, {9, 0})).continuity, Continuity::disconnected);
    EXPECT_EQ(joint(arch, Cubic2::line({4, 0}, {9, 0})).continuity, Continuity::c0);
    EXPECT_EQ(joint(arch, {{{{4, 0}, {5, -3}, {9, 1}, {9, 5}}}}).continuity, Continuity::c1);
    EXPECT_EQ(joint(arch.between(0, 0.3), arch.between(0.3, 1)).continuity, Continuity::g2);
    EXPECT_EQ(joint(arch.between(0, 0.5), arch.between(0.5, 1)).continuity, Continuity::c2);
}

TEST(Joint, ShowsAJumpInSpeed) {
    const Joint collinear = joint(arch, {{{{4, 0}, {6, -6}, {9, 1}, {9, 5}}}});
    EXPECT_EQ(collinear.continuity, Continuity::g1);
    EXPECT_DOUBLE_EQ(collinear.speed_after, 2 * collinear.speed_before);
}

TEST(Joint, IsNotSmoothAtACuspWithEqualDerivatives) {
    const Cubic2 arriving{{{{1, -1}, {1.0 / 3, 0}, {0, 0}, {0, 0}}}};
    const Cubic2 leaving{{{{0, 0}, {0, 0}, {1.0 / 3, 0}, {1, 1}}}};
    EXPECT_EQ(joint(arriving, leaving).continuity, Continuity::c0);
}

TEST(Joints, LookThroughRepeatedPointsAndRoundALoop) {
    const auto are = [](Continuity continuity) {
        return testing::Each(testing::Field(&Joint::continuity, continuity));
    };
    const std::vector<Vec2> points{{5e6, 0}, {5e6 + 9, 0}, {5e6 + 9, 0}, {5e6 + 9, 16}, {5e6 + 34, 17}, {5e6 + 5, 40}};
    EXPECT_THAT(joints(catmull_rom(points)), testing::AllOf(testing::SizeIs(4), are(Continuity::g1)));
    EXPECT_THAT(joints(catmull_rom(points, {.alpha = 0, .closed = true})),
                testing::AllOf(testing::SizeIs(6), are(Continuity::c1)));
}

TEST(Joint, BecomesC1ByMirroringAHandle) {
    Cubic2 before = arch;
    Cubic2 after{{{{4, 0}, {8, 0}, {9, 1}, {9, 5}}}};
    make_c1(before, after, Keep::before);
    EXPECT_EQ(before, arch);
    EXPECT_LT(glm::distance(after.points[1], 2.0 * arch.points[3] - arch.points[2]), 1e-14);
}

TEST(Joint, BecomesG1OrC1FromAnyState) {
    Random random{31};
    for (int i = 0; i < 600; ++i) {
        const auto keep = static_cast<Keep>(i % 3);
        const std::array original{awkward_cubic<Vec3>(random), awkward_cubic<Vec3>(random)};
        auto [before, after] = original;
        make_g1(before, after, keep);
        ASSERT_GE(joint(before, after).continuity, Continuity::g1) << i;
        if (const double speed = glm::length(original[1].derivative(0)); speed > 1e-2) {
            EXPECT_NEAR(joint(before, after).speed_after, speed, 1e-12);
            EXPECT_TRUE(keep != Keep::after || after == original[1]);
        }
        make_c1(before, after, keep);
        const Joint smooth = joint(before, after);
        ASSERT_GE(smooth.continuity, Continuity::c1) << i;
        EXPECT_NEAR(smooth.speed_before, smooth.speed_after, 1e-12);
    }
}

TEST(Joints, AreSmoothedOneAtATime) {
    const Path2 loop = polyline<Vec2>({{0, 0}, {3, 0}, {3, 0}, {3, 6}}, true);
    const auto classes = [](const Path2& path) {
        std::string names;
        std::ranges::for_each(joints(path), [&](const Joint& joint) { names += name(joint.continuity); });
        return names;
    };
    EXPECT_EQ(classes(with_g1_joint(loop, 0)), "G1G1C0C0");
    EXPECT_EQ(classes(with_c1_joint(loop, 3)), "C0C0C0C1");
    EXPECT_EQ(classes(with_c1_joint(polyline<Vec2>({{0, 0}, {3, 0}, {1, 0}}), 0)).back(), '2');
    EXPECT_THROW(std::ignore = with_g1_joint(loop, 4), std::invalid_argument);
}

} // namespace
} // namespace curvet::test
