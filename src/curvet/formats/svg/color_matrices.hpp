#pragma once

#include "curvet/scene/filter.hpp"

namespace curvet::svg {

// The matrices of CSS Filter Effects.

/// Each channel times its slope, plus its intercept.
[[nodiscard]] ColorMatrix per_channel(glm::vec4 slope, glm::vec4 intercept = glm::vec4{0});

[[nodiscard]] ColorMatrix saturate(double amount);
[[nodiscard]] ColorMatrix sepia(double amount);
[[nodiscard]] ColorMatrix hue_rotate(double degrees);
[[nodiscard]] ColorMatrix luminance_to_alpha();

/// Gives all that is painted one colour, and multiplies its alpha.
[[nodiscard]] inline ColorMatrix tint(Color color) {
    return per_channel({0, 0, 0, color.a}, {color.r, color.g, color.b, 0});
}

} // namespace curvet::svg
