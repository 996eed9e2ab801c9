#pragma once

#include "curvet/curves/arc_length.hpp"
#include "curvet/curves/path_index.hpp"

#include <optional>

namespace curvet {

/// A point of unit mass.
template <Point V> struct Vehicle {
    V position{0.0};
    V velocity{0.0};
    /// How far along the path it has come. Steering sets it, from the nearest point if it is empty, and then looks only
    /// nearby, so that a vehicle keeps to its own branch where the path crosses itself.
    std::optional<double> progress{};
};

/// To take a bend of radius r at full speed, max_force must be over max_speed^2 / r.
struct SteeringOptions {
    double max_speed = 1;
    double max_force = 1;
    double radius = 0;       ///< Of the corridor in which the vehicle is left to go straight on.
    double look_ahead = 0.5; ///< How far into the future, in time, it predicts its position.
};

/// Reynolds' path following: a vehicle that is about to leave the corridor seeks a point further along the path. It
/// laps a closed path, and comes to rest at the end of an open one. The object owns its path.
template <Point V> class PathSteering {
public:
    /// Throws std::invalid_argument unless the options are finite and above 0. The radius may be 0.
    PathSteering(Path<V> path, const SteeringOptions& options);

    /// The force to apply now, at most max_force, for use with other forces. It updates the vehicle's progress.
    [[nodiscard]] V steer(Vehicle<V>& vehicle) const;

    /// Applies that force for a time, which should be a small part of look_ahead, and keeps under max_speed.
    void advance(Vehicle<V>& vehicle, double time) const;

private:
    [[nodiscard]] double on_path(double distance) const;
    [[nodiscard]] Nearest<V> nearest_after(double progress, V query) const;

    PathIndex<V> index_;
    ArcLengthTable<V> lengths_;
    SteeringOptions options_;
};

} // namespace curvet
