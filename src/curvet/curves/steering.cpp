#include "curvet/curves/steering.hpp"

#include <algorithm>
#include <stdexcept>

namespace curvet {
namespace {

template <Point V> V with_length(V v, double length) { return v == V{0.0} ? v : v * (length / glm::length(v)); }
template <Point V> V limited(V v, double limit) { return glm::length(v) > limit ? with_length(v, limit) : v; }

} // namespace

template <Point V>
PathSteering<V>::PathSteering(Path<V> path, const SteeringOptions& options)
    : index_(std::move(path)), lengths_(index_.path()), options_(options) {
    const auto [speed, force, radius, look_ahead] = options;
    if (!(speed > 0 && force > 0 && radius >= 0 && look_ahead > 0 &&
          std::isfinite(speed + force + radius + look_ahead))) {
        throw std::invalid_argument("steering needs a speed, force and look-ahead above 0, and a radius of 0 or more");
    }
}

template <Point V> double PathSteering<V>::on_path(double distance) const {
    const double length = lengths_.length();
    return index_.path().closed() && length > 0 ? std::fmod(distance, length) : std::min(distance, length);
}

/// Among the points that the vehicle could reach in two look-aheads.
template <Point V> Nearest<V> PathSteering<V>::nearest_after(double progress, V query) const {
    const Path<V>& path = index_.path();
    const double reach = std::min(2 * options_.max_speed * options_.look_ahead, lengths_.length() / 2);
    const PathParameter from = lengths_.parameter_at(progress);
    const PathParameter to = lengths_.parameter_at(on_path(progress + reach));
    if (from <= to || !path.closed()) {
        return nearest(path, query, {from, std::max(from, to)});
    }
    return std::ranges::min(nearest(path, query, {from, whole(path).to}), nearest(path, query, {{}, to}), {},
                            &Nearest<V>::distance);
}

template <Point V> V PathSteering<V>::steer(Vehicle<V>& vehicle) const {
    const Path<V>& path = index_.path();
    const V predicted = vehicle.position + vehicle.velocity * options_.look_ahead;
    const Nearest<V> here =
        vehicle.progress ? nearest_after(*vehicle.progress, vehicle.position) : index_.nearest(vehicle.position);
    const double progress = lengths_.distance_at(here.place);
    vehicle.progress = progress;

    const Nearest<V> foot = nearest_after(progress, predicted);
    const double lead = options_.max_speed * options_.look_ahead;
    const double target = lengths_.distance_at(foot.place) + lead / 2;
    V heading = point_at(path, lengths_.parameter_at(on_path(target))) - vehicle.position;
    double speed = options_.max_speed;
    const bool arriving = !path.closed() && target >= lengths_.length();
    if (!path.closed()) {
        // Slow enough to stop in the distance left, with half of the force to spare, and then to settle.
        const double left = std::max(lengths_.length() - progress, glm::length(heading));
        speed = std::min({speed, std::sqrt(options_.max_force * left), left / options_.look_ahead});
    }
    if (!arriving && foot.distance < options_.radius && glm::dot(vehicle.velocity, tangent_at(path, foot.place)) > 0) {
        heading = vehicle.velocity;
    }
    // Four is the gain at which settling is critically damped.
    return limited((with_length(heading, speed) - vehicle.velocity) * (4 / options_.look_ahead), options_.max_force);
}

template <Point V> void PathSteering<V>::advance(Vehicle<V>& vehicle, double time) const {
    const V force = steer(vehicle);
    vehicle.velocity = limited(vehicle.velocity + force * time, options_.max_speed);
    vehicle.position += vehicle.velocity * time;
}

template class PathSteering<Vec2>;
template class PathSteering<Vec3>;

} // namespace curvet
