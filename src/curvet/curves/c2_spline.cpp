#include "curvet/curves/c2_spline.hpp"

#include <stdexcept>

namespace curvet {
namespace {

/// before * m[i - 1] + 2 * m[i] + after * m[i + 1] = value. Since before + after <= 1, no pivoting is needed.
template <Point V> struct Row {
    double before = 0;
    double after = 0;
    V value{0.0};
};

/// Indices wrap round. Elimination carries m[0] along as an unknown, and the first row then settles it.
template <Point V> std::vector<V> solve_cyclic(const std::vector<Row<V>>& rows) {
    /// m[i] = constant + of_first * m[0] + of_next * m[i + 1].
    struct Partial {
        V constant{0.0};
        double of_first = 1;
        double of_next = 0;
    };
    const std::size_t count = rows.size();
    std::vector<Partial> partials(count + 1);
    for (std::size_t i = 1; i < count; ++i) {
        const Partial& previous = partials[i - 1];
        const double pivot = 2 + rows[i].before * previous.of_next;
        partials[i] = {(rows[i].value - previous.constant * rows[i].before) / pivot,
                       -rows[i].before * previous.of_first / pivot, -rows[i].after / pivot};
    }
    for (std::size_t i = count - 1; i > 0; --i) {
        partials[i].constant += partials[i + 1].constant * partials[i].of_next;
        partials[i].of_first += partials[i + 1].of_first * partials[i].of_next;
    }
    const auto& [before, after, value] = rows.front();
    const V first = (value - partials[count - 1].constant * before - partials[1].constant * after) /
                    (2 + before * partials[count - 1].of_first + after * partials[1].of_first);
    std::vector<V> solution(count);
    for (std::size_t i = 0; i < count; ++i) {
        solution[i] = partials[i].constant + first * partials[i].of_first;
    }
    return solution;
}

template <Point V> struct Chord {
    V velocity;
    double duration;
};

/// The velocity at each knot that makes the accelerations on its two sides equal.
template <Point V> std::vector<V> knot_velocities(const std::vector<Chord<V>>& chords, const C2Options<V>& options) {
    std::vector<Row<V>> rows;
    rows.reserve(chords.size() + 1);
    for (std::size_t i = 0; i < chords.size(); ++i) {
        const Chord<V>& in = chords[(i + chords.size() - 1) % chords.size()];
        const Chord<V>& out = chords[i];
        const double share = out.duration / (in.duration + out.duration);
        rows.push_back({share, 1 - share, lerp(out.velocity, in.velocity, share) * 3.0});
    }
    if (!options.closed) {
        const auto end_row = [](const std::optional<V>& tangent, const Chord<V>& chord, double before) {
            return tangent ? Row<V>{0, 0, *tangent * (2 / chord.duration)}
                           : Row<V>{before, 1 - before, chord.velocity * 3.0};
        };
        rows.front() = end_row(options.start_tangent, chords.front(), 0);
        rows.push_back(end_row(options.end_tangent, chords.back(), 1));
    }
    return solve_cyclic(rows);
}

} // namespace

template <Point V> Path<V> c2_spline(const std::vector<V>& points, const C2Options<V>& options) {
    if (points.empty()) {
        throw std::invalid_argument("a spline needs at least one point");
    }
    if (!(options.alpha >= 0 && options.alpha <= 1)) {
        throw std::invalid_argument("alpha must be between 0 and 1");
    }
    if (options.closed && (options.start_tangent || options.end_tangent)) {
        throw std::invalid_argument("a closed path has no ends to give tangents to");
    }
    const std::size_t spans = points.size() - (options.closed ? 0 : 1);
    const auto end_of = [&](std::size_t span) { return points[(span + 1) % points.size()]; };
    const auto chord_length = [&](std::size_t span) { return glm::distance(points[span], end_of(span)); };
    std::vector<Chord<V>> chords;
    for (std::size_t span = 0; span < spans; ++span) {
        if (chord_length(span) > 0) {
            const double duration = std::pow(chord_length(span), options.alpha);
            chords.push_back({(end_of(span) - points[span]) / duration, duration});
        }
    }
    const std::vector<V> velocities = chords.empty() ? std::vector<V>{} : knot_velocities(chords, options);

    std::vector<V> control_points{points.front()};
    std::size_t knot = 0;
    for (std::size_t span = 0; span < spans; ++span) {
        Cubic<V> segment = Cubic<V>::line(points[span], end_of(span));
        if (chord_length(span) > 0) {
            const double duration = chords[knot].duration;
            segment = Cubic<V>::hermite(points[span], velocities[knot] * duration, end_of(span),
                                        velocities[(knot + 1) % velocities.size()] * duration);
            ++knot;
        }
        append_segment(control_points, segment);
    }
    return Path<V>{std::move(control_points), options.closed};
}

template Path2 c2_spline(const std::vector<Vec2>&, const C2Options<Vec2>&);
template Path3 c2_spline(const std::vector<Vec3>&, const C2Options<Vec3>&);

} // namespace curvet
