#include "curvet/curves/catmull_rom.hpp"
#include "curvet/curves/easing.hpp"
#include "curvet/curves/follower.hpp"
#include "curvet/curves/frames.hpp"
#include "curvet/curves/jump_arc.hpp"
#include "curvet/curves/steering.hpp"
#include "support/matchers.hpp"
#include "support/random_curves.hpp"

#include <numbers>

namespace curvet::test {
namespace {

testing::AssertionResult is_frame_of(const CurveFrame& frame, const Path3& path, PathParameter place) {
    const double error =
        glm::distance(frame.position, point_at(path, place)) + glm::distance(frame.forward, tangent_at(path, place)) +
        glm::distance(glm::cross(frame.forward, frame.left), frame.up) +
        glm::distance(glm::cross(frame.up, frame.forward), frame.left) + std::abs(glm::length(frame.up) - 1);
    return testing::AssertionResult{error < 1e-12} << "off by " << error;
}

// Against Frenet's frame, a rotation-minimising one falls behind by the integral of the torsion.
TEST(Frames, FallBehindFrenetsByTheTorsion) {
    // (3t, 3t^2, 2t^3) has torsion times speed 2 / (1 + 2 t^2).
    const Path3 path{{{0, 0, 0}, {1, 0, 0}, {2, 1, 0}, {3, 3, 2}}};
    const RotationMinimisingFrames frames{path};
    for (int k = 0; k <= 100; ++k) {
        const double t = k / 100.0;
        const Vec3 binormal =
            glm::normalize(glm::cross(path.segment(0).derivative(t), path.segment(0).second_derivative(t)));
        const CurveFrame frame = frames.at({0, t});
        EXPECT_NEAR(std::atan2(-glm::dot(binormal, frame.left), glm::dot(binormal, frame.up)),
                    std::numbers::sqrt2 * std::atan(std::numbers::sqrt2 * t), 2e-9);
    }
}

TEST(Frames, DoNotFlipInALoopTheLoopUnlessHeldUpright) {
    const Path3 loop = catmull_rom<Vec3>({{0, 0, 0}, {1, 0, 1}, {0, 0, 2}, {-1, 0, 1}}, {.closed = true});
    const RotationMinimisingFrames frames{loop};
    for (int k = 0; k <= 40; ++k) {
        const PathParameter place = parameter_at_progress(loop, k / 40.0);
        EXPECT_TRUE(near(frames.at(place).left, {0, 1, 0}));
        const CurveFrame upright = world_up_frame(loop, place);
        EXPECT_TRUE(is_frame_of(upright, loop, place));
        EXPECT_TRUE(upright.up.z >= 0 && upright.left.z == 0);
    }
    EXPECT_TRUE(near(frames.at({2, 0}).up, {0, 0, -1}));
    EXPECT_TRUE(near(normal_at(plan(loop), {}), {0, 1}));
}

TEST(Frames, MeetAtEveryJointOfALoop) {
    Random random{81};
    for (int i = 0; i < 10; ++i) {
        const Path3 loop = catmull_rom(random_points<Vec3>(random, 5), {.closed = true});
        const RotationMinimisingFrames frames{loop};
        EXPECT_GT(std::abs(frames.closing_twist()), 1e-3);
        for (std::size_t k = 0; k < 5; ++k) {
            EXPECT_TRUE(near(frames.at({k, 1}).up, frames.at({(k + 1) % 5, 0}).up, 1e-11));
        }
    }
}

TEST(Frames, SurviveCornersCuspsAndRests) {
    const RotationMinimisingFrames corner{polyline<Vec3>({{0, 0, 0}, {1, 0, 0}, {1, 0, 0}, {1, 0, 1}})};
    EXPECT_TRUE(near(corner.at({2, 0.5}).up, {-1, 0, 0}));
    Random random{82};
    for (int i = 0; i < 100; ++i) {
        const Path3 path = path_of(awkward_cubic<Vec3>(random));
        const Path3 flat = plan(path).mapped(to_3d<Vec2>);
        const RotationMinimisingFrames frames{path};
        const RotationMinimisingFrames flat_frames{flat};
        for (const double t : {0.0, random.between(0, 1), 1.0}) {
            ASSERT_TRUE(is_frame_of(frames.at({0, t}), path, {0, t})) << i;
            ASSERT_TRUE(near(flat_frames.at({0, t}).up, {0, 0, 1})) << i;
        }
    }
}

/// Ten long, and far from even in t.
Path2 uneven_line() { return Path2{{{0, 0}, {0, 0}, {1, 0}, {10, 0}}}; }

TEST(Follower, StopsLoopsAndTurnsBack) {
    struct Case {
        FollowerOptions options;
        double time;
        double x;
        double facing;
        bool finished;
    };
    for (const auto& [options, time, x, facing, finished] :
         std::initializer_list<Case>{{{2}, 1.5, 3, 1, false},
                                     {{2}, 9, 10, 1, true},
                                     {{-2, AtEnd::stop, 7}, 9, 0, -1, true},
                                     {{2, AtEnd::loop}, 16.5, 3, 1, false},
                                     {{-2, AtEnd::loop}, 1.5, 7, -1, false},
                                     {{2, AtEnd::ping_pong}, 6.5, 7, -1, false},
                                     {{2, AtEnd::ping_pong}, 21, 2, 1, false},
                                     {{-2, AtEnd::ping_pong, 1}, 2, 3, 1, false}}) {
        Follower leaping{uneven_line(), options};
        Follower creeping = leaping;
        leaping.advance(time);
        for (int i = 0; i < 1000; ++i) {
            creeping.advance(time / 1000);
        }
        for (const Follower<Vec2>& follower : {leaping, creeping}) {
            EXPECT_TRUE(near(follower.position(), {x, 0}, 1e-5));
            EXPECT_TRUE(near(follower.facing(), {facing, 0}));
            EXPECT_EQ(follower.finished(), finished);
        }
    }
}

TEST(Follower, StaysOnAPointAndRefusesNoNumber) {
    Follower follower{polyline<Vec3>({{1, 2, 3}}), {.at_end = AtEnd::loop}};
    follower.advance(1);
    EXPECT_EQ(follower.position(), Vec3(1, 2, 3));
    EXPECT_THROW(follower.advance(std::nan("")), std::invalid_argument);
}

TEST(Steering, LapsAFigureOfEightOnItsOwnBranch) {
    const Path2 eight = catmull_rom<Vec2>(
        {{0, 0}, {100, 60}, {160, 0}, {100, -60}, {0, 0}, {-100, 60}, {-160, 0}, {-100, -60}}, {.closed = true});
    const PathSteering steering{eight, {.max_speed = 20, .max_force = 60, .radius = 2}};
    Vehicle<Vec2> vehicle{.position = {60, 90}, .velocity = {-20, 0}};
    const double length = arc_length(eight);
    double travelled = 0;
    for (int i = 0; i < 6000; ++i) {
        const Vehicle before = vehicle;
        steering.advance(vehicle, 0.02);
        ASSERT_LE(glm::length(vehicle.velocity), 20 + 1e-12);
        ASSERT_LE(glm::distance(vehicle.velocity, before.velocity), 60 * 0.02 + 1e-12);
        if (i >= 500) {
            ASSERT_LE(nearest(eight, vehicle.position).distance, 2.5) << i;
            travelled += std::remainder(vehicle.progress.value_or(0) - before.progress.value_or(0), length);
        }
    }
    EXPECT_NEAR(travelled, 20 * 110, 60);
}

TEST(Steering, LeavesAVehicleAloneInsideTheCorridor) {
    const PathSteering steering{polyline<Vec2>({{0, 0}, {100, 0}}), {.max_speed = 5, .max_force = 9, .radius = 3}};
    Vehicle<Vec2> inside{{10, 0}, {4, 3}};
    Vehicle<Vec2> leaving{{10, 2}, {4, 3}};
    EXPECT_TRUE(near(steering.steer(inside), {0, 0}));
    EXPECT_LT(steering.steer(leaving).y, -5);
    EXPECT_THROW(PathSteering(uneven_line(), {.max_speed = 0}), std::invalid_argument);
}

TEST(Steering, ComesToRestAtTheEndAfterSharpCorners) {
    Random random{83};
    for (int i = 0; i < 20; ++i) {
        const Path3 path = polyline(random_points<Vec3>(random, 5));
        const PathSteering steering{
            path, {.max_speed = 4, .max_force = random.between(2, 30), .radius = random.between(0, 1)}};
        Vehicle<Vec3> vehicle{.position = random.point<Vec3>(-10, 10)};
        for (int step = 0; step < 1500; ++step) {
            steering.advance(vehicle, 0.05);
        }
        EXPECT_TRUE(near(vehicle.position, path.control_points().back(), 1e-6)) << i;
    }
}

TEST(JumpArc, PeaksAtItsHeight) {
    EXPECT_EQ(jump_arc<Vec2>({0, 0}, {6, 0}, 2), Bezier2({{0, 0}, {3, 4}, {6, 0}}));
    const Bezier3 onto_a_ledge = jump_arc<Vec3>({0, 0, 1}, {6, 2, 4}, 2);
    EXPECT_NEAR(bounds(onto_a_ledge).max.z, 6, 1e-14);
    EXPECT_TRUE(near(Vec2{onto_a_ledge(0.25)}, {1.5, 0.5}));
    EXPECT_NEAR(bounds(jump_arc<Vec2>({0, 0}, {6, 5}, 2, {0, -9})).min.y, -2, 1e-14);
}

TEST(Easing, IsTheCurveAsAFunctionOfX) {
    Random random{84};
    for (int i = 0; i < 500; ++i) {
        const Vec2 first{i % 3 == 0 ? 0 : random.between(0, 1), random.between(-2, 3)};
        const Vec2 second{i % 4 == 0 ? 1 : random.between(0, 1), random.between(-2, 3)};
        const Vec2 point = Cubic2{{{{0, 0}, first, second, {1, 1}}}}(random.between(0, 1));
        EXPECT_NEAR(Easing(first.x, first.y, second.x, second.y)(point.x), point.y, 1e-11);
    }
    EXPECT_NEAR(Easing::ease()(0.3125), 0.5375, 1e-15);
    EXPECT_NEAR(Easing::ease_in()(0.3) + Easing::ease_out()(0.7), 1, 1e-15);
    EXPECT_NEAR(Easing::ease_in_out()(0.5), 0.5, 1e-15);
    EXPECT_NEAR(Easing(1, 0, 0, 1)(0.5), 0.5, 1e-15);
    EXPECT_THROW(Easing(1.1, 0, 1, 1), std::invalid_argument);
}

TEST(Easing, GoesStraightOnOutsideItsRange) {
    EXPECT_EQ(Easing::ease()(0), 0);
    EXPECT_EQ(Easing::ease()(1), 1);
    EXPECT_NEAR(Easing::ease()(-1), -0.4, 1e-15);
    EXPECT_NEAR(Easing::ease_in()(1.58), 2, 1e-15);
    EXPECT_EQ(Easing(0, 1, 0, 1)(-1), 0);
}

} // namespace
} // namespace curvet::test
