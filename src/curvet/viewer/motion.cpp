#include "curvet/viewer/motion.hpp"

#include "curvet/curves/places.hpp"

namespace curvet::viewer {
namespace {

constexpr std::array launch_sides{-1.0, 0.5, 1.5};
constexpr double step_seconds = 0.02;
constexpr std::size_t trail_steps = 90;

std::optional<PathSteering<Vec3>> steering_for(const Path3& path, double length) {
    if (length == 0) {
        return {};
    }
    const double speed = length / (1.5 * Motion::lap_seconds);
    return PathSteering{path, {.max_speed = speed, .max_force = 3 * speed, .radius = length / 300, .look_ahead = 0.3}};
}

} // namespace

Motion::Motion(const Path3& path) : path_(path), lengths_(path), steering_(steering_for(path, lengths_.length())) {
    for (const double side : launch_sides) {
        travellers_.push_back(launch(side));
    }
}

Motion::Traveller Motion::launch(double side) const {
    const PathParameter start = lengths_.parameter_at(path_.closed() ? (side + 1) / 4 * lengths_.length() : 0);
    const Vec3 left{perpendicular(Vec2{tangent_at(path_, start)}), 0};
    return {{.position = point_at(path_, start) + left * (side * lengths_.length() / 30)}};
}

void Motion::follow(const Path3& path) {
    if (path != path_) {
        path_ = path;
        lengths_ = ArcLengthTable{path};
        steering_ = steering_for(path, lengths_.length());
        for (Traveller& traveller : travellers_) {
            traveller.vehicle.progress.reset();
        }
    }
}

void Motion::advance(double seconds) {
    share_ = glm::fract(share_ + seconds / lap_seconds);
    const int steps = static_cast<int>(std::ceil(seconds / step_seconds));
    for (std::size_t i = 0; steering_ && i < travellers_.size(); ++i) {
        auto& [vehicle, trail] = travellers_[i];
        for (int step = 0; step < steps; ++step) {
            steering_->advance(vehicle, seconds / steps);
            trail.push_back(vehicle.position);
            if (trail.size() > trail_steps) {
                trail.pop_front();
            }
        }
        if (!path_.closed() && vehicle.progress > 0.99 * lengths_.length()) {
            travellers_[i] = launch(launch_sides[i]);
        }
    }
}

Vec3 Motion::at_constant_speed() const { return point_at(path_, lengths_.parameter_at(share_ * lengths_.length())); }

Vec3 Motion::at_constant_t() const { return point_at(path_, parameter_at_progress(path_, share_)); }

void Motion::draw_riders(Sketch& sketch) const {
    sketch.dot({ink::green, 22}, at_constant_speed());
    sketch.dot({ink::orange, 15}, at_constant_t());
}

void Motion::draw_vehicles(Sketch& sketch) const {
    for (const auto& [vehicle, trail] : travellers_) {
        sketch.line({ink::violet, 1.5}, {trail.begin(), trail.end()});
        sketch.dot({ink::violet, 13}, vehicle.position);
        sketch.arrow({ink::red, 2}, vehicle.position, vehicle.position + vehicle.velocity * 0.3);
    }
}

} // namespace curvet::viewer
