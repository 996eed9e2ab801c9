#include "curvet/gpu/stroke_program.hpp"

#include "curvet/gpu/patch.hpp"

#include <array>

namespace curvet::gpu {

ViewConstants view_constants(const Device& device, const Frame& frame) {
    // A viewport far larger than the picture is a guard band: the scissor trims steps, and few need clipping.
    const auto& largest = device.limits().maxViewportDimensions;
    return {.rotation = frame.placement.rotation,
            .shift = frame.placement.shift,
            .size = frame.size,
            .clip_scale = 2.0F / glm::min(glm::vec2{largest[0], largest[1]}, 8192.0F),
            .zoom = static_cast<float>(frame.placement.zoom),
            .resolving = 0};
}

PipelineDescription stroke_program(const Device& device, const ShaderSource& shaders, bool general_pens,
                                   Output output) {
    using Stage = vk::ShaderStageFlagBits;
    const bool captures = output == Output::nothing;
    const bool number_patches = captures || device.ordering() == Ordering::barriers;
    PipelineDescription description{
        .stages = {{Stage::eVertex, shaders("stroke.vert", "")},
                   {Stage::eTessellationControl, shaders("stroke.tesc", "")},
                   {Stage::eTessellationEvaluation,
                    shaders("stroke.tese", captures ? capture_macro(device.capture_route()) : "")}},
        .constants = {general_pens ? 1U : 0U, number_patches ? 1U : 0U},
        .attributes = std::vector(patch_attribute_count, vk::Format::eR32G32B32A32Sfloat),
        .control_points = 1,
        .output = output};
    description.attributes.back() = vk::Format::eR32G32B32A32Uint;
    if (!captures) {
        constexpr std::array<std::string_view, 3> fragment{"raster_order.frag", "interlock.frag", "barriers.frag"};
        description.stages[Stage::eFragment] = shaders(fragment.at(static_cast<std::size_t>(device.ordering())), "");
    }
    return description;
}

} // namespace curvet::gpu
