#pragma once

#include "curvet/scene/filter.hpp"

#include <glm/vec4.hpp>

// Ways to make one colour from others. Colours are premultiplied unless a name says otherwise.
namespace curvet::reference {

[[nodiscard]] inline glm::vec4 over(glm::vec4 source, glm::vec4 backdrop) { return source + backdrop * (1 - source.a); }

[[nodiscard]] glm::vec4 mixed(Blend mode, glm::vec4 source, glm::vec4 backdrop);
[[nodiscard]] glm::vec4 mixed(Composite mode, glm::vec4 source, glm::vec4 backdrop);
[[nodiscard]] glm::vec4 mixed(const Arithmetic& arithmetic, glm::vec4 first, glm::vec4 second);
[[nodiscard]] glm::vec4 transformed(const ColorMatrix& matrix, glm::vec4 color);

[[nodiscard]] glm::vec4 linear_from_srgb(glm::vec4 color);
[[nodiscard]] glm::vec4 srgb_from_linear(glm::vec4 color);

[[nodiscard]] inline glm::vec4 from_straight(glm::vec4 straight) {
    const glm::vec4 valid = glm::clamp(straight, 0.0F, 1.0F);
    return {glm::vec3{valid} * valid.a, valid.a};
}

} // namespace curvet::reference
