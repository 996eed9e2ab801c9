#include "curvet/gpu/pipeline.hpp"

#include "curvet/gpu/patch.hpp"
#include "curvet/gpu/spirv.hpp"

#include <array>
#include <span>
#include <vector>

namespace curvet::gpu {
namespace {

using Stage = vk::ShaderStageFlagBits;

std::vector<std::pair<Stage, std::span<const std::uint32_t>>> stage_code(Ordering ordering, Program program) {
    if (program == Program::seal) {
        return {{Stage::eVertex, spirv::cover_vert}, {Stage::eFragment, spirv::seal_frag}};
    }
    const std::array fragment{spirv::raster_order_frag, spirv::interlock_frag, spirv::barriers_frag};
    return {{Stage::eVertex, spirv::stroke_vert},
            {Stage::eTessellationControl, spirv::stroke_tesc},
            {Stage::eTessellationEvaluation, program == Program::capture ? spirv::capture_tese : spirv::stroke_tese},
            {Stage::eFragment, fragment.at(static_cast<std::size_t>(ordering))}};
}

std::array<vk::VertexInputAttributeDescription, patch_attribute_count> patch_attributes() {
    std::array<vk::VertexInputAttributeDescription, patch_attribute_count> attributes;
    for (std::uint32_t i = 0; i < patch_attribute_count; ++i) {
        attributes[i] = {.location = i, .format = vk::Format::eR32G32B32A32Sfloat, .offset = i * patch_attribute_size};
    }
    attributes.back().format = vk::Format::eR32G32B32A32Uint;
    return attributes;
}

} // namespace

vk::raii::Pipeline create_pipeline(const Device& device, vk::PipelineLayout layout, vk::RenderPass render_pass,
                                   PipelineKind kind) {
    const bool seals = kind.program == Program::seal;
    const bool number_patches = kind.program == Program::capture || device.ordering() == Ordering::barriers;
    const std::array constants{static_cast<vk::Bool32>(kind.general_pens), static_cast<vk::Bool32>(number_patches)};
    const std::array entries{vk::SpecializationMapEntry{0, 0, sizeof(vk::Bool32)},
                             vk::SpecializationMapEntry{1, sizeof(vk::Bool32), sizeof(vk::Bool32)}};
    const auto specialization = vk::SpecializationInfo{}.setMapEntries(entries).setData<vk::Bool32>(constants);
    std::vector<vk::raii::ShaderModule> modules;
    std::vector<vk::PipelineShaderStageCreateInfo> stages;
    for (const auto& [stage, code] : stage_code(device.ordering(), kind.program)) {
        modules.push_back(device.handle().createShaderModule({.codeSize = code.size_bytes(), .pCode = code.data()}));
        stages.push_back(
            {.stage = stage, .module = *modules.back(), .pName = "main", .pSpecializationInfo = &specialization});
    }

    const vk::VertexInputBindingDescription binding{.stride = sizeof(Patch)};
    const auto attributes = patch_attributes();
    vk::PipelineVertexInputStateCreateInfo input;
    vk::PipelineInputAssemblyStateCreateInfo assembly{.topology = vk::PrimitiveTopology::eTriangleList};
    if (!seals) {
        input.setVertexBindingDescriptions(binding).setVertexAttributeDescriptions(attributes);
        assembly.topology = vk::PrimitiveTopology::ePatchList;
    }
    const vk::PipelineTessellationStateCreateInfo tessellation{.patchControlPoints = 1};
    const vk::PipelineViewportStateCreateInfo viewport{.viewportCount = 1, .scissorCount = 1};
    const vk::PipelineRasterizationStateCreateInfo raster{.lineWidth = 1};
    const vk::PipelineMultisampleStateCreateInfo multisample;
    const vk::PipelineDepthStencilStateCreateInfo depth{.depthTestEnable = static_cast<vk::Bool32>(kind.tests_depth),
                                                        .depthWriteEnable = static_cast<vk::Bool32>(seals),
                                                        .depthCompareOp = vk::CompareOp::eLess};
    const std::array dynamic_states{vk::DynamicState::eViewport, vk::DynamicState::eScissor};
    const auto dynamic = vk::PipelineDynamicStateCreateInfo{}.setDynamicStates(dynamic_states);

    using Channel = vk::ColorComponentFlagBits;
    const vk::PipelineColorBlendAttachmentState write{
        .colorWriteMask = seals ? vk::ColorComponentFlags{} : Channel::eR | Channel::eG | Channel::eB | Channel::eA};
    const std::array attachments{write, write};
    vk::PipelineColorBlendStateCreateInfo blend;
    if (device.ordering() == Ordering::raster_order) {
        blend.flags = vk::PipelineColorBlendStateCreateFlagBits::eRasterizationOrderAttachmentAccessEXT;
        blend.setAttachments(attachments);
    }
    return device.handle().createGraphicsPipeline(nullptr,
                                                  vk::GraphicsPipelineCreateInfo{
                                                      .pVertexInputState = &input,
                                                      .pInputAssemblyState = &assembly,
                                                      .pTessellationState = &tessellation,
                                                      .pViewportState = &viewport,
                                                      .pRasterizationState = &raster,
                                                      .pMultisampleState = &multisample,
                                                      .pDepthStencilState = &depth,
                                                      .pColorBlendState = &blend,
                                                      .pDynamicState = &dynamic,
                                                      .layout = layout,
                                                      .renderPass = render_pass,
                                                  }
                                                      .setStages(stages));
}

} // namespace curvet::gpu
