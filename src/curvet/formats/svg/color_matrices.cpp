#include "curvet/formats/svg/color_matrices.hpp"

#include <glm/mat3x3.hpp>
#include <glm/trigonometric.hpp>

namespace curvet::svg {
namespace {

/// Here and below, GLM's columns hold the rows.
glm::dmat3 grey() {
    const Vec3 luminance{0.213, 0.715, 0.072};
    return {luminance, luminance, luminance};
}

ColorMatrix on_colors(const glm::dmat3& rows) {
    ColorMatrix matrix;
    for (int i = 0; i < 9; ++i) {
        matrix.rows.at(static_cast<std::size_t>(i / 3) * 5 + static_cast<std::size_t>(i % 3)) =
            static_cast<float>(rows[i / 3][i % 3]);
    }
    return matrix;
}

} // namespace

ColorMatrix per_channel(glm::vec4 slope, glm::vec4 intercept) {
    ColorMatrix matrix;
    for (int channel = 0; channel < 4; ++channel) {
        const auto row = static_cast<std::size_t>(channel);
        matrix.rows.at(5 * row + row) = slope[channel];
        matrix.rows.at(5 * row + 4) = intercept[channel];
    }
    return matrix;
}

ColorMatrix saturate(double amount) { return on_colors(grey() * (1 - amount) + glm::dmat3{amount}); }

ColorMatrix sepia(double amount) {
    const glm::dmat3 full{0.393, 0.769, 0.189, 0.349, 0.686, 0.168, 0.272, 0.534, 0.131};
    return on_colors(full * amount + glm::dmat3{1 - amount});
}

ColorMatrix hue_rotate(double degrees) {
    const glm::dmat3 quarter_turn{-0.213, -0.715, 0.928, 0.143, 0.140, -0.283, -0.787, 0.715, 0.072};
    const double angle = glm::radians(degrees);
    return on_colors(grey() + (glm::dmat3{1} - grey()) * std::cos(angle) + quarter_turn * std::sin(angle));
}

ColorMatrix luminance_to_alpha() {
    return {{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0.2125F, 0.7154F, 0.0721F, 0, 0}};
}

} // namespace curvet::svg
