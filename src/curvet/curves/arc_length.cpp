#include "curvet/curves/arc_length.hpp"

#include "curvet/curves/quadrature.hpp"

#include <algorithm>
#include <iterator>

namespace curvet {
namespace {

/// Where the length from the start of one of the QuadratureSteps reaches `distance`.
template <Point V>
double invert(const Hodograph<V>& hodograph, double from, double to, double distance, double accuracy) {
    const auto excess = [&](double t) { return quadrature(hodograph, from, t) - distance; };
    const auto speed = [&](double t) { return 3 * glm::length(hodograph(t)); };
    return bracketed_root(excess, speed, {from, to}, std::max(accuracy, 1e-15) / 8);
}

} // namespace

template <Point V> double arc_length(const Cubic<V>& cubic, double accuracy) {
    return stepped_quadrature(cubic.hodograph(), accuracy);
}

template <Point V> double arc_length(const Path<V>& path, double accuracy) {
    double sum = 0;
    for (std::size_t i = 0; i < path.segment_count(); ++i) {
        sum += arc_length(path.segment(i), accuracy);
    }
    return sum;
}

template <Point V> double parameter_at_length(const Cubic<V>& cubic, double distance, double accuracy) {
    const Hodograph<V> hodograph = cubic.hodograph();
    const QuadratureSteps steps{hodograph, accuracy};
    double from = 0;
    while (from < 1 && distance > 0) {
        const double to = steps.after(from);
        const double length = quadrature(hodograph, from, to);
        if (distance < length) {
            return invert(hodograph, from, to, distance, accuracy);
        }
        distance -= length;
        from = to;
    }
    return from;
}

template <Point V> ArcLengthTable<V>::ArcLengthTable(const Path<V>& path, double accuracy) : accuracy_(accuracy) {
    hodographs_.reserve(path.segment_count());
    for (std::size_t segment = 0; segment < path.segment_count(); ++segment) {
        hodographs_.push_back(path.segment(segment).hodograph());
        QuadratureSteps{hodographs_.back(), accuracy}.for_each([&](double from, double to) {
            intervals_.push_back({.start = {segment, from}, .end_t = to, .start_distance = length_});
            length_ += quadrature(hodographs_.back(), from, to);
        });
    }
}

template <Point V> double ArcLengthTable<V>::distance_at(PathParameter place) const {
    const auto after = std::upper_bound(intervals_.begin() + 1, intervals_.end(), place,
                                        [](PathParameter a, const Interval& b) { return a < b.start; });
    const Interval& interval = *std::prev(after);
    return interval.start_distance + quadrature(hodographs_[place.segment], interval.start.t, place.t);
}

template <Point V> PathParameter ArcLengthTable<V>::parameter_at(double distance) const {
    if (distance >= length_) {
        return {hodographs_.size() - 1, 1.0};
    }
    const auto after = std::upper_bound(intervals_.begin() + 1, intervals_.end(), distance,
                                        [](double a, const Interval& b) { return a < b.start_distance; });
    const Interval& interval = *std::prev(after);
    const double remaining = distance - interval.start_distance;
    if (remaining <= 0) {
        return interval.start;
    }
    const auto [segment, from] = interval.start;
    return {segment, invert(hodographs_[segment], from, interval.end_t, remaining, accuracy_)};
}

template double arc_length(const Cubic2&, double);
template double arc_length(const Cubic3&, double);
template double arc_length(const Path2&, double);
template double arc_length(const Path3&, double);
template double parameter_at_length(const Cubic2&, double, double);
template double parameter_at_length(const Cubic3&, double, double);
template class ArcLengthTable<Vec2>;
template class ArcLengthTable<Vec3>;

} // namespace curvet
