#pragma once

#include "curvet/gpu/device.hpp"

#include <glm/vec2.hpp>

#include <cstdint>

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

struct PipelineKind {
    bool general_pens = false;
    bool captures = false; ///< Stores the tessellated vertices too.

    auto operator<=>(const PipelineKind&) const = default;
};

[[nodiscard]] vk::raii::Pipeline create_stroke_pipeline(const Device& device, vk::PipelineLayout layout,
                                                        vk::RenderPass render_pass, PipelineKind kind);

} // namespace curvet::gpu
