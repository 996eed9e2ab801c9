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

double unevenness(const Hodograph2& velocity) {
    const auto& [a, b, c] = velocity.legs;
    return 2 * std::max(glm::distance(a, b), glm::distance(b, c)) / velocity.longest_leg();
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

std::optional<double> inflection(const Hodograph2& velocity) {
    const auto& [a, b, c] = velocity.legs;
    for (const double t : sign_changes(bernstein_quadratic(2 * cross(a, b), cross(a, c), 2 * cross(b, c)))) {
        if (t > 1e-3 && t < 1 - 1e-3) {
            return t;
        }
    }
    return {};
}

/// An arc of length L that turns by a lies La/8 from its chord; La/5 allows for turning that is only roughly even. A
/// taper bends an edge too, wherever the curve turns or changes speed.
double edge_sag(const Piece& piece) {
    const double turning = total_turning(piece.velocity);
    const double taper = std::abs(piece.ends[1].radius - piece.ends[0].radius);
    return (piece.length() + piece.radius() * turning) * turning / 5 +
           taper * (turning + unevenness(piece.velocity)) / 4;
}

/// The evolute is an arc whose length is the change in the radius of curvature. The worst of a few intervals stands for
/// all.
double evolute_sag(const Piece& piece) {
    constexpr int intervals = 8;
    const auto radius_at = [&](double t) {
        const Vec2 velocity = piece.velocity(t);
        const double cubed = 3 * piece.duration * glm::length(velocity) * glm::dot(velocity, velocity);
        return cubed == 0 ? 0
                          : std::min(cubed / std::abs(cross(velocity, piece.velocity.slope(t))), 2 * piece.radius());
    };
    double worst = 0;
    for (int i = 0; i < intervals; ++i) {
        const double from = static_cast<double>(i) / intervals;
        const double to = from + 1.0 / intervals;
        const auto [low, high] = std::minmax({radius_at(from), radius_at(to)});
        if (low < piece.radius()) {
            worst = std::max(worst, (high - low) * total_turning(piece.velocity.between(from, to)) / 8);
        }
    }
    return worst * intervals * intervals;
}

} // namespace curvet::gpu
