#include "curvet/gpu/turning.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace curvet::gpu {
namespace {

/// Unit legs. One of no length takes the direction of its neighbour.
std::array<Vec2, 3> directions(const Hodograph2& velocity) {
    const Vec2 start = velocity.start_direction();
    const Vec2 middle = velocity.legs[1];
    return {start, glm::dot(middle, middle) > 0 ? glm::normalize(middle) : start, velocity.end_direction()};
}

} // namespace

double cone_cosine(const Hodograph2& velocity) {
    const auto [a, b, c] = directions(velocity);
    return std::min({glm::dot(a, b), glm::dot(b, c), glm::dot(a, c)});
}

double total_turning(const Hodograph2& velocity) {
    // Chords of the unit circle: up to a right angle they are within 11% of the arcs, and far cheaper.
    const auto [a, b, c] = directions(velocity);
    return glm::distance(a, b) + glm::distance(b, c);
}

bool may_cross(const Hodograph2& velocity, double duration, double radius) {
    // The radius of curvature is 3 duration |H|^3 / |H x H'|. Bernstein coefficients bound both of those.
    const auto& [a, b, c] = velocity.legs;
    const Vec2 chord = glm::normalize(a + b + c);
    const double slowest = std::min({glm::dot(a, chord), glm::dot(b, chord), glm::dot(c, chord)});
    const double sharpest = std::max({std::abs(2 * cross(a, b)), std::abs(cross(a, c)), std::abs(2 * cross(b, c))});
    return 3 * duration * slowest * slowest * slowest < radius * sharpest;
}

bool turns_evenly(const Hodograph2& velocity) {
    const double allowed = total_turning(velocity) / 4;
    return glm::distance(velocity.start_direction(), glm::normalize(velocity(0.125))) <= allowed &&
           glm::distance(velocity.end_direction(), glm::normalize(velocity(0.875))) <= allowed;
}

double halfway_in_turning(const Hodograph2& velocity) {
    const auto [start, middle, end] = directions(velocity);
    const Vec2 difference = end - start;
    if (glm::length(difference) > std::max(glm::distance(start, middle), glm::distance(middle, end)) / 2) {
        const auto& [a, b, c] = velocity.legs;
        const auto roots = sign_changes(
            bernstein_quadratic(glm::dot(a, difference), glm::dot(b, difference), glm::dot(c, difference)));
        if (roots.size() == 1) {
            return std::clamp(*roots.begin(), 1e-9, 1 - 1e-9);
        }
    }
    return 0.5;
}

double evolute_length(const Piece& piece) {
    constexpr int intervals = 8;
    double length = 0;
    double previous = 0;
    for (int i = 0; i <= intervals; ++i) {
        const double t = static_cast<double>(i) / intervals;
        const Vec2 velocity = piece.velocity(t);
        const double cubed = 3 * piece.duration * glm::length(velocity) * glm::dot(velocity, velocity);
        const double turning = std::abs(cross(velocity, piece.velocity.slope(t)));
        const double radius = cubed == 0 ? 0 : std::min(cubed / turning, piece.radius());
        length += i > 0 ? std::abs(radius - previous) : 0;
        previous = radius;
    }
    return length;
}

} // namespace curvet::gpu
