#include "curvet/curves/timed_path.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace curvet {

std::vector<double> durations(const std::vector<double>& times, std::size_t segments) {
    if (times.size() != segments + 1) {
        throw std::invalid_argument("expected " + std::to_string(segments + 1) +
                                    " times: one for each point, and one more for the return of a closed path");
    }
    std::vector<double> steps(segments);
    for (std::size_t i = 0; i < segments; ++i) {
        steps[i] = times[i + 1] - times[i];
        if (!(steps[i] > 0 && std::isfinite(steps[i]))) {
            throw std::invalid_argument("times must rise, but time " + std::to_string(i + 1) + " does not");
        }
    }
    return steps;
}

template <Point V>
TimedPath<V>::TimedPath(Path<V> path, std::vector<double> times) : path_(std::move(path)), times_(std::move(times)) {
    static_cast<void>(durations(times_, path_.segment_count()));
}

template <Point V> PathParameter TimedPath<V>::parameter_at(double time) const {
    const auto start = std::upper_bound(times_.begin() + 1, times_.end() - 1, time) - 1;
    return {static_cast<std::size_t>(start - times_.begin()),
            std::clamp((time - start[0]) / (start[1] - start[0]), 0.0, 1.0)};
}

template <Point V> V TimedPath<V>::operator()(double time) const {
    const auto [segment, t] = parameter_at(time);
    return path_.segment(segment)(t);
}

template <Point V> V TimedPath<V>::velocity(double time) const {
    if (time < times_.front() || time > times_.back()) {
        return V{0.0};
    }
    const auto [segment, t] = parameter_at(time);
    return path_.segment(segment).derivative(t) / (times_[segment + 1] - times_[segment]);
}

template <Point V> TimedPath<V> hermite_keys(const std::vector<HermiteKey<V>>& keys) {
    if (keys.size() < 2) {
        throw std::invalid_argument("a timed Hermite path needs at least two keys");
    }
    std::vector<V> control_points;
    std::vector<double> times{keys.front().time};
    for (std::size_t i = 1; i < keys.size(); ++i) {
        const HermiteKey<V>& from = keys[i - 1];
        const HermiteKey<V>& to = keys[i];
        const double duration = to.time - from.time;
        append_segment(control_points,
                       Cubic<V>::hermite(from.value, from.out_tangent * duration, to.value, to.in_tangent * duration));
        times.push_back(to.time);
    }
    return {Path<V>{std::move(control_points)}, std::move(times)};
}

template class TimedPath<Vec2>;
template class TimedPath<Vec3>;
template TimedPath<Vec2> hermite_keys(const std::vector<HermiteKey<Vec2>>&);
template TimedPath<Vec3> hermite_keys(const std::vector<HermiteKey<Vec3>>&);

} // namespace curvet
