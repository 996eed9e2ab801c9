#include "curvet/curves/catmull_rom.hpp"
#include "curvet/curves/continuity.hpp"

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

} // namespace
} // namespace curvet::test
