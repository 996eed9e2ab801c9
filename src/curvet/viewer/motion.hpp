#pragma once

#include "curvet/curves/steering.hpp"
#include "curvet/viewer/sketch.hpp"

#include <deque>

namespace curvet::viewer {

/// What moves along a path: a rider at constant speed, one at constant t, and vehicles that steer after it.
class Motion {
public:
    explicit Motion(const Path3& path);

    /// Goes on from where it is, along a path that may have changed.
    void follow(const Path3& path);
    void advance(double seconds);

    [[nodiscard]] Vec3 at_constant_speed() const;
    [[nodiscard]] Vec3 at_constant_t() const;

    void draw_riders(Sketch& sketch) const;
    void draw_vehicles(Sketch& sketch) const;

    static constexpr double lap_seconds = 6;

private:
    struct Traveller {
        Vehicle<Vec3> vehicle;
        std::deque<Vec3> trail{};
    };

    [[nodiscard]] Traveller launch(double side) const;

    Path3 path_;
    ArcLengthTable<Vec3> lengths_;
    std::optional<PathSteering<Vec3>> steering_; ///< None for a path of no length.
    std::vector<Traveller> travellers_;
    double share_ = 0; ///< Of the lap that the riders are on.
};

} // namespace curvet::viewer
