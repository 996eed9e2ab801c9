#pragma once

#include "curvet/curves/path.hpp"

#include <cstddef>
#include <vector>

namespace curvet {

/// How long each of `segments` lasts. Throws std::invalid_argument unless there is one time more, and they rise.
[[nodiscard]] std::vector<double> durations(const std::vector<double>& times, std::size_t segments);

/// A path with a time at each end of each segment: an animation track. Outside its times it rests at an end.
template <Point V> class TimedPath {
public:
    /// Throws std::invalid_argument as durations() does.
    TimedPath(Path<V> path, std::vector<double> times);

    [[nodiscard]] const Path<V>& path() const { return path_; }
    [[nodiscard]] const std::vector<double>& times() const { return times_; }

    [[nodiscard]] PathParameter parameter_at(double time) const;
    [[nodiscard]] V operator()(double time) const;

    /// Per unit of time. At a key it is that of the later segment.
    [[nodiscard]] V velocity(double time) const;

private:
    Path<V> path_;
    std::vector<double> times_;
};

/// A key of glTF's CUBICSPLINE. Both tangents point forwards and are per unit of time.
template <Point V> struct HermiteKey {
    double time = 0;
    V value{0.0};
    V in_tangent{0.0};
    V out_tangent{0.0};
};

/// Throws std::invalid_argument unless there are two keys or more, and their times rise.
template <Point V> [[nodiscard]] TimedPath<V> hermite_keys(const std::vector<HermiteKey<V>>& keys);

} // namespace curvet
