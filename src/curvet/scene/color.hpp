#pragma once

#include <glm/vec4.hpp>

namespace curvet {

/// sRGB values and straight alpha, each from 0 to 1.
struct Color {
    float r = 0;
    float g = 0;
    float b = 0;
    float a = 1;

    [[nodiscard]] glm::vec4 straight() const { return {r, g, b, a}; }
    [[nodiscard]] glm::vec4 premultiplied() const { return {r * a, g * a, b * a, a}; }

    bool operator==(const Color&) const = default;
};

inline constexpr Color black{0, 0, 0, 1};
inline constexpr Color white{1, 1, 1, 1};
inline constexpr Color transparent{0, 0, 0, 0};

[[nodiscard]] inline Color lerp(Color from, Color to, double t) {
    const glm::vec4 mixed = from.straight() + (to.straight() - from.straight()) * static_cast<float>(t);
    return {mixed.r, mixed.g, mixed.b, mixed.a};
}

} // namespace curvet
