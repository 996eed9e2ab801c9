#include "curvet/curves/arc_length.hpp"

#include <algorithm>
#include <array>
#include <iterator>

namespace curvet {
namespace {

/// Eight-point Gauss-Legendre quadrature of the speed.
template <Point V> double quadrature(const Hodograph<V>& hodograph, double from, double to) {
    constexpr std::array nodes{0.18343464249564980, 0.52553240991632899, 0.79666647741362674, 0.96028985649753623};
    constexpr std::array weights{0.36268378337836198, 0.31370664587788729, 0.22238103445337447, 0.10122853629037626};
    const double half = (to - from) / 2;
    const V centre = hodograph(from + half);
    const V linear = hodograph.slope(from + half) * half;
    const V square = (hodograph.legs[0] - 2.0 * hodograph.legs[1] + hodograph.legs[2]) * (half * half);
    double sum = 0;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const V even = centre + square * (nodes[i] * nodes[i]);
        sum += weights[i] * (glm::length(even + linear * nodes[i]) + glm::length(even - linear * nodes[i]));
    }
    return 3 * half * sum;
}

/// Calls `visit(from, to, length)` for consecutive intervals that one quadrature measures to `accuracy`.
template <Point V, class Visit> void for_each_interval(const Hodograph<V>& hodograph, double accuracy, Visit visit) {
    // Below 1e-15 the estimate of the error is itself rounding.
    const double tolerance = std::max(accuracy, 1e-15) * hodograph.longest_leg() / 16;
    const auto refine = [&](const auto& self, double from, double to, double whole) -> void {
        const double middle = (from + to) / 2;
        const double left = quadrature(hodograph, from, middle);
        const double right = quadrature(hodograph, middle, to);
        // A near-cusp at one end is invisible to both estimates once it is narrower than the first node, so an
        // interval is also halved while that end has under a third of its mean speed, unless the length hidden
        // there, which goes with the square of that speed, is too small to matter.
        const double slowest = std::min(glm::length(hodograph(from)), glm::length(hodograph(to)));
        const double crawl = 9 * slowest * (to - from);
        const bool hides_a_turn = crawl < whole && crawl * crawl > tolerance * whole;
        if ((std::abs(left + right - whole) > tolerance || hides_a_turn) && to - from > 1e-9) {
            self(self, from, middle, left);
            self(self, middle, to, right);
        } else {
            visit(from, to, left + right);
        }
    };
    // The speed has a kink at a cusp, which no quadrature may straddle.
    double from = 0;
    for (const double to : hodograph.speed_extrema()) {
        refine(refine, from, to, quadrature(hodograph, from, to));
        from = to;
    }
    refine(refine, from, 1.0, quadrature(hodograph, from, 1.0));
}

} // namespace

template <Point V> double arc_length(const Cubic<V>& cubic, double accuracy) {
    double sum = 0;
    for_each_interval(cubic.hodograph(), accuracy, [&](double, double, double length) { sum += length; });
    return sum;
}

template <Point V> double arc_length(const Path<V>& path, double accuracy) {
    double sum = 0;
    for (std::size_t i = 0; i < path.segment_count(); ++i) {
        sum += arc_length(path.segment(i), accuracy);
    }
    return sum;
}

template <Point V> ArcLengthTable<V>::ArcLengthTable(const Path<V>& path, double accuracy) : accuracy_(accuracy) {
    hodographs_.reserve(path.segment_count());
    for (std::size_t segment = 0; segment < path.segment_count(); ++segment) {
        hodographs_.push_back(path.segment(segment).hodograph());
        for_each_interval(hodographs_.back(), accuracy, [&](double from, double to, double length) {
            intervals_.push_back({.start = {segment, from}, .end_t = to, .start_distance = length_});
            length_ += length;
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
    const Hodograph<V>& hodograph = hodographs_[interval.start.segment];
    const auto excess = [&](double t) { return quadrature(hodograph, interval.start.t, t) - remaining; };
    const auto speed = [&](double t) { return 3 * glm::length(hodograph(t)); };
    return {interval.start.segment, bracketed_root(excess, speed, {interval.start.t, interval.end_t}, accuracy_ / 8)};
}

template double arc_length(const Cubic2&, double);
template double arc_length(const Cubic3&, double);
template double arc_length(const Path2&, double);
template double arc_length(const Path3&, double);
template class ArcLengthTable<Vec2>;
template class ArcLengthTable<Vec3>;

} // namespace curvet
