#pragma once

#include "curvet/curves/path.hpp"

#include <cstddef>
#include <vector>

namespace curvet {

/// Accuracies of lengths are relative to the longest leg of each segment's control polygon.
inline constexpr double default_length_accuracy = 1e-12;

template <Point V> [[nodiscard]] double arc_length(const Cubic<V>& cubic, double accuracy = default_length_accuracy);
template <Point V> [[nodiscard]] double arc_length(const Path<V>& path, double accuracy = default_length_accuracy);

/// The t at which the length from the start is `distance`, clamped to the segment. `accuracy` is in that length.
template <Point V>
[[nodiscard]] double parameter_at_length(const Cubic<V>& cubic, double distance,
                                         double accuracy = default_length_accuracy);

/// Converts between distance along a path and its parameter, in logarithmic time. It keeps no reference to the path.
template <Point V> class ArcLengthTable {
public:
    explicit ArcLengthTable(const Path<V>& path, double accuracy = default_length_accuracy);

    [[nodiscard]] double length() const { return length_; }

    /// The distance from the start of the path. `place` must be on the path.
    [[nodiscard]] double distance_at(PathParameter place) const;

    /// The place at a distance, clamped to the path. At a joint it is the start of the later segment.
    [[nodiscard]] PathParameter parameter_at(double distance) const;

private:
    /// A stretch of one segment on which a single quadrature is accurate.
    struct Interval {
        PathParameter start;
        double end_t = 0;
        double start_distance = 0;
    };

    std::vector<Hodograph<V>> hodographs_;
    std::vector<Interval> intervals_;
    double length_ = 0;
    double accuracy_;
};

} // namespace curvet
