#pragma once

#include "curvet/gpu/descriptors.hpp"
#include "curvet/gpu/shader_code.hpp"

#include <cstdint>
#include <map>
#include <vector>

namespace curvet::gpu {

/// Strokes and the depth that seals them are drawn in the stroke pass. Ribbons have a pass of their own, and the rest
/// go to one colour attachment.
enum class Output : std::uint8_t { nothing, stroke, depth, ribbon, ribbon_depth, replace, over, behind };

struct PipelineDescription {
    std::map<vk::ShaderStageFlagBits, Spirv> stages;
    std::vector<std::uint32_t> constants{}; ///< Specialisation constants, numbered from 0.
    std::vector<vk::Format> attributes{};   ///< Of 16 bytes each, one after another.
    std::uint32_t control_points = 0;       ///< Of a patch; 0 draws plain triangles.
    bool lower_left_origin = false;
    Output output = Output::nothing;
    bool tests_depth = false;
};

/// A pipeline that has an output takes its viewport and scissor from the commands.
[[nodiscard]] vk::raii::Pipeline create_pipeline(const Device& device, const Layout& layout, vk::RenderPass render_pass,
                                                 const PipelineDescription& description);

[[nodiscard]] vk::raii::Pipeline create_compute_pipeline(const Device& device, const Layout& layout, const Spirv& code);

} // namespace curvet::gpu
