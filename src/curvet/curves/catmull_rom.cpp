#include "curvet/curves/catmull_rom.hpp"

#include <cmath>
#include <stdexcept>

namespace curvet {
namespace {

/// The derivative at one end of a span, per unit of the span's own t. `beyond` is the neighbouring chord on that
/// side, pointing the same way as the path. With knot intervals d = |chord|^alpha it is the slope of the parabola
/// through the three points; only the ratio of the intervals enters, so no scale is special.
template <Point V> V knot_tangent(V chord, V beyond, double alpha) {
    const double ratio = std::pow(glm::length(beyond) / glm::length(chord), alpha);
    return (beyond / ratio + chord * ratio) / (1 + ratio);
}

template <Point V> V end_tangent(V chord, EndRule rule) {
    if (rule == EndRule::zero) {
        return V{0.0};
    }
    return rule == EndRule::mirror ? chord : chord / 2.0;
}

/// The chords between distinct points, with the last and first repeated around them if the path is closed, and with
/// zeros there if it is open.
template <Point V> std::vector<V> padded_chords(const std::vector<V>& points, bool closed) {
    std::vector<V> chords{V{0.0}};
    for (std::size_t from = 0; from + (closed ? 0 : 1) < points.size(); ++from) {
        const V chord = points[(from + 1) % points.size()] - points[from];
        if (glm::length(chord) > 0) {
            chords.push_back(chord);
        }
    }
    chords.emplace_back(0.0);
    if (closed) {
        chords.front() = chords[chords.size() - 2];
        chords.back() = chords[1];
    }
    return chords;
}

} // namespace

template <Point V> Path<V> catmull_rom(const std::vector<V>& points, const CatmullRomOptions& options) {
    const bool omit = !options.closed && options.ends == EndRule::omit;
    if (points.size() < (omit ? 4 : 1)) {
        throw std::invalid_argument(omit ? "a Catmull-Rom path that omits its ends needs at least four points"
                                         : "a Catmull-Rom path needs at least one point");
    }
    if (!(options.alpha >= 0 && options.alpha <= 1)) {
        throw std::invalid_argument("alpha must be between 0 and 1");
    }
    const std::vector<V> chords = padded_chords(points, options.closed);
    const auto tangent = [&](V chord, V beyond) {
        return (1 - options.tension) *
               (beyond == V{0.0} ? end_tangent(chord, options.ends) : knot_tangent(chord, beyond, options.alpha));
    };

    const std::size_t spans = points.size() - (options.closed ? 0 : 1);
    std::vector<V> control_points{points[omit ? 1 : 0]};
    control_points.reserve(3 * spans + 1);
    std::size_t distinct = 0;
    for (std::size_t span = 0; span < spans; ++span) {
        const V from = points[span];
        const V to = points[(span + 1) % points.size()];
        Cubic<V> segment = Cubic<V>::line(from, to);
        if (glm::length(to - from) > 0) {
            const V chord = chords[++distinct];
            segment =
                Cubic<V>::hermite(from, tangent(chord, chords[distinct - 1]), to, tangent(chord, chords[distinct + 1]));
        }
        if (!omit || (span > 0 && span + 1 < spans)) {
            append_segment(control_points, segment);
        }
    }
    return Path<V>{std::move(control_points), options.closed};
}

template Path2 catmull_rom(const std::vector<Vec2>&, const CatmullRomOptions&);
template Path3 catmull_rom(const std::vector<Vec3>&, const CatmullRomOptions&);

} // namespace curvet
