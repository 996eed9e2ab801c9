#pragma once

#include "curvet/gpu/device.hpp"

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include <cstdint>

namespace curvet::gpu {

/// The push constants: `View` in shaders/common.glsl.
struct ViewConstants {
    glm::vec4 background;
    glm::vec2 rotation;
    glm::vec2 shift;
    glm::vec2 size;
    glm::vec2 clip_scale;
    float zoom;
    std::uint32_t resolving;
};

enum class Program : std::uint8_t {
    stroke,
    capture, ///< Strokes, and stores the tessellated vertices.
    seal,    ///< See shaders/seal.frag.
};

struct PipelineKind {
    Program program = Program::stroke;
    bool general_pens = false;
    bool tests_depth = false;

    auto operator<=>(const PipelineKind&) const = default;
};

[[nodiscard]] vk::raii::Pipeline create_pipeline(const Device& device, vk::PipelineLayout layout,
                                                 vk::RenderPass render_pass, PipelineKind kind);

} // namespace curvet::gpu
