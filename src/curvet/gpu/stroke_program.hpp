#pragma once

#include "curvet/gpu/pipeline.hpp"
#include "curvet/gpu/placement.hpp"

namespace curvet::gpu {

/// The push constants: `View` in shaders/common.glsl.
struct ViewConstants {
    glm::vec2 rotation;
    glm::vec2 shift;
    glm::vec2 size;
    glm::vec2 clip_scale;
    float zoom;
    std::uint32_t resolving;
};

[[nodiscard]] ViewConstants view_constants(const Device& device, const Frame& frame);

/// The stages that turn patches into steps, for drawing them or for capturing their vertices.
[[nodiscard]] PipelineDescription stroke_program(const Device& device, const ShaderSource& shaders, bool general_pens,
                                                 Output output);

} // namespace curvet::gpu
