#include "curvet/curves/continuity.hpp"

#include "curvet/curves/curvature.hpp"

#include <algorithm>
#include <array>

namespace curvet {
namespace {

template <Point V> Continuity classify(const Cubic<V>& before, const Cubic<V>& after, double tolerance) {
    const double size = std::max(before.hodograph().longest_leg(), after.hodograph().longest_leg());
    const double slack = tolerance * size + before.rounding_noise() + after.rounding_noise();
    const auto agree = [](V a, V b, double allowed) { return glm::distance(a, b) <= allowed; };
    if (!agree(before.points[3], after.points[0], slack)) {
        return Continuity::disconnected;
    }
    if (before.is_point() || after.is_point()) {
        return Continuity::c0;
    }
    const double slowest = std::min(glm::length(before.derivative(1)), glm::length(after.derivative(0)));
    const double lever = slowest > 1e3 * slack ? slowest : size;
    if (!agree(before.tangent(1), after.tangent(0), 3 * slack / lever)) {
        return Continuity::c0;
    }
    const bool c1 = agree(before.derivative(1), after.derivative(0), 3 * slack);
    if (c1 && agree(before.second_derivative(1), after.second_derivative(0), 12 * slack)) {
        return Continuity::c2;
    }
    const auto bend = [](const Cubic<V>& cubic, double t) {
        return is_collinear(cubic) ? V{0.0} : curvature_vector(cubic, t);
    };
    if (agree(bend(before, 1), bend(after, 0), 12 * slack / (lever * lever))) {
        return Continuity::g2;
    }
    return c1 ? Continuity::c1 : Continuity::g1;
}

} // namespace

std::string_view name(Continuity continuity) {
    constexpr std::array<std::string_view, 6> names{"disconnected", "C0", "G1", "C1", "G2", "C2"};
    return names.at(static_cast<std::size_t>(continuity));
}

template <Point V> Joint joint(const Cubic<V>& before, const Cubic<V>& after, double tolerance) {
    return {.continuity = classify(before, after, tolerance),
            .speed_before = glm::length(before.derivative(1)),
            .speed_after = glm::length(after.derivative(0))};
}

template <Point V> std::vector<Joint> joints(const Path<V>& path, double tolerance) {
    const std::size_t count = path.segment_count();
    std::vector<std::size_t> moving;
    for (std::size_t i = 0; i < count; ++i) {
        if (!path.segment(i).is_point()) {
            moving.push_back(i);
        }
    }
    std::vector<Joint> result;
    const bool wraps = path.closed() && !moving.empty();
    for (std::size_t i = 0; i + (path.closed() ? 0 : 1) < count; ++i) {
        const auto next = std::ranges::upper_bound(moving, i);
        std::size_t before = wraps ? moving.back() : i;
        std::size_t after = wraps ? moving.front() : (i + 1) % count;
        if (next != moving.begin()) {
            before = *(next - 1);
        }
        if (next != moving.end()) {
            after = *next;
        }
        result.push_back(joint(path.segment(before), path.segment(after), tolerance));
    }
    return result;
}

template Joint joint(const Cubic2&, const Cubic2&, double);
template Joint joint(const Cubic3&, const Cubic3&, double);
template std::vector<Joint> joints(const Path2&, double);
template std::vector<Joint> joints(const Path3&, double);

} // namespace curvet
