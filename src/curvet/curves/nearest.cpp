#include "curvet/curves/nearest.hpp"

#include "curvet/curves/dispatch.hpp"
#include "curvet/curves/enclosure.hpp"

#include <bit>
#include <cstdint>

namespace curvet {
namespace {

constexpr std::size_t cell_count = 16;
constexpr double cell_width = 1.0 / cell_count;

constexpr auto cell_starts = [] {
    std::array<double, cell_count + 1> starts{};
    for (std::size_t i = 0; i < starts.size(); ++i) {
        starts[i] = static_cast<double>(i) * cell_width;
    }
    return starts;
}();

/// Where a quintic changes sign among equal cells of [0, 1].
struct Survey {
    std::array<double, cell_count> before{}; ///< Its value at the start of each cell.
    std::array<double, cell_count> after{};
    std::uint64_t rising = 0;  ///< A bit for each cell in which it goes from below zero to zero or above.
    std::uint64_t crowded = 0; ///< A bit for each cell in which it may change sign more than once.
};

/// A polynomial changes sign at most as often as its Bernstein coefficients do. All cells are done side by side.
CURVET_WIDEST_VECTORS Survey survey(const Polynomial<5>& quintic) noexcept {
    const Polynomial<4> first = quintic.derivative();
    const Polynomial<3> second = first.derivative();
    const auto sign = [](double value) { return std::bit_cast<std::uint64_t>(value + 0.0) >> 63U; };
    Survey found;
    std::uint64_t rising = 0;
    std::uint64_t crowded = 0;
    for (std::size_t cell = 0; cell < cell_count; ++cell) {
        const double from = cell_starts[cell];
        const double to = cell_starts[cell + 1];
        const double start = quintic(from);
        const double end = quintic(to);
        const double start_slope = first(from) * (cell_width / 5);
        const double end_slope = first(to) * (cell_width / 5);
        const double start_bend = second(from) * (cell_width * cell_width / 20);
        const double end_bend = second(to) * (cell_width * cell_width / 20);
        const std::array signs{sign(start),
                               sign(start + start_slope),
                               sign(start + 2 * start_slope + start_bend),
                               sign(end - 2 * end_slope + end_bend),
                               sign(end - end_slope),
                               sign(end)};
        const std::uint64_t changes = (signs[0] ^ signs[1]) + (signs[1] ^ signs[2]) + (signs[2] ^ signs[3]) +
                                      (signs[3] ^ signs[4]) + (signs[4] ^ signs[5]);
        found.before[cell] = start;
        found.after[cell] = end;
        rising |= (signs[0] & ~signs[5]) << cell;
        crowded |= ((changes + 6) >> 3U) << cell;
    }
    found.rising = rising;
    found.crowded = crowded;
    return found;
}

/// The one root in a cell. From the chord's root, two of Halley's steps nearly always reach rounding.
double root_in(const Polynomial<5>& quintic, const Survey& found, std::size_t cell) {
    const Polynomial<4> first = quintic.derivative();
    const Polynomial<3> second = first.derivative();
    const Bracket bracket{cell_starts[cell], cell_starts[cell + 1]};
    double t = bracket.negative + cell_width * found.before[cell] / (found.before[cell] - found.after[cell]);
    for (int iteration = 0; iteration < 4; ++iteration) {
        const double slope = first(t);
        const double value = quintic(t);
        const double bend = second(t) / 2;
        const double step = value * slope / (slope * slope - value * bend);
        t -= step;
        // The next step would be about step^3 (bend / slope)^2.
        if (iteration > 0 && std::abs(step) < 1e-6 && std::abs(step * bend) < 1e-4 * slope && t >= bracket.negative &&
            t <= bracket.positive) {
            return t;
        }
    }
    return bracketed_root(quintic, first, bracket, 1e-15);
}

} // namespace

template <Point V> Nearest<V> nearest(const Cubic<V>& cubic, V query) {
    // The offset from the query is d + c t + b t^2 + a t^3. Its square is least where offset . offset' rises through 0.
    const auto [start, middle, end] = cubic.hodograph().legs;
    const V d = cubic.points[0] - query;
    const V c = start * 3.0;
    const V b = (middle - start) * 3.0;
    const V a = (end - middle) - (middle - start);
    const Polynomial<5> approach{{glm::dot(d, c), glm::dot(c, c) + 2 * glm::dot(d, b),
                                  3 * (glm::dot(c, b) + glm::dot(d, a)), 4 * glm::dot(c, a) + 2 * glm::dot(b, b),
                                  5 * glm::dot(b, a), 3 * glm::dot(a, a)}};
    const Survey found = survey(approach);

    // An end competes only if the distance grows away from it. Otherwise it could tie with a root just beside it.
    constexpr double never = std::numeric_limits<double>::infinity();
    double best_t = 0;
    double best = found.before.front() >= 0 ? glm::dot(d, d) : never;
    const auto consider = [&](double t, bool competes) {
        const V offset = d + (c + (b + a * t) * t) * t;
        const double squared = competes ? glm::dot(offset, offset) : never;
        best_t = squared < best ? t : best_t;
        best = glm::min(best, squared);
    };
    for (std::uint64_t cells = found.rising; cells != 0; cells &= cells - 1) {
        consider(root_in(approach, found, static_cast<std::size_t>(std::countr_zero(cells))), true);
    }
    if (found.crowded != 0) {
        for (const double t : sign_changes(approach)) {
            consider(t, true);
        }
    }
    consider(1, found.after.back() <= 0);
    const V point = cubic(best_t);
    return {{0, best_t}, point, glm::distance(point, query)};
}

template <Point V> Nearest<V> nearest(const Path<V>& path, V query, const PathRange& range) {
    Nearest<V> best{.place = range.from};
    for (std::size_t i = range.from.segment; i <= range.to.segment; ++i) {
        const auto [from, to] = range.within(i);
        const Cubic<V> stretch = path.segment(i).between(from, to);
        if (distance_to(control_box(stretch), query) < best.distance) {
            const Nearest<V> found = nearest(stretch, query);
            if (found.distance < best.distance) {
                best = {{i, lerp(from, to, found.place.t)}, found.point, found.distance};
            }
        }
    }
    return best;
}

template Nearest<Vec2> nearest(const Cubic2&, Vec2);
template Nearest<Vec3> nearest(const Cubic3&, Vec3);
template Nearest<Vec2> nearest(const Path2&, Vec2, const PathRange&);
template Nearest<Vec3> nearest(const Path3&, Vec3, const PathRange&);

} // namespace curvet
