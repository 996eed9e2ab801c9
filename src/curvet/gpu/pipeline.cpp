#include "curvet/gpu/pipeline.hpp"

#include <array>

namespace curvet::gpu {
namespace {

/// Of premultiplied colours.
vk::PipelineColorBlendAttachmentState blending(Output output) {
    using Channel = vk::ColorComponentFlagBits;
    using Factor = vk::BlendFactor;
    const Factor source = output == Output::behind ? Factor::eOneMinusDstAlpha : Factor::eOne;
    const Factor target = output == Output::behind ? Factor::eOne : Factor::eOneMinusSrcAlpha;
    return {.blendEnable = static_cast<vk::Bool32>(output == Output::over || output == Output::behind),
            .srcColorBlendFactor = source,
            .dstColorBlendFactor = target,
            .srcAlphaBlendFactor = source,
            .dstAlphaBlendFactor = target,
            .colorWriteMask = output == Output::depth || output == Output::ribbon_depth
                                  ? vk::ColorComponentFlags{}
                                  : Channel::eR | Channel::eG | Channel::eB | Channel::eA};
}

} // namespace

vk::raii::Pipeline create_pipeline(const Device& device, const Layout& layout, vk::RenderPass render_pass,
                                   const PipelineDescription& description) {
    std::vector<vk::SpecializationMapEntry> entries;
    entries.reserve(description.constants.size());
    for (std::uint32_t id = 0; id < description.constants.size(); ++id) {
        entries.push_back({id, id * std::uint32_t{sizeof(id)}, sizeof(id)});
    }
    const auto specialization =
        vk::SpecializationInfo{}.setMapEntries(entries).setData<std::uint32_t>(description.constants);
    std::vector<vk::raii::ShaderModule> modules;
    std::vector<vk::PipelineShaderStageCreateInfo> stages;
    for (const auto& [stage, code] : description.stages) {
        modules.push_back(device.handle().createShaderModule(vk::ShaderModuleCreateInfo{}.setCode(code)));
        stages.push_back(
            {.stage = stage, .module = *modules.back(), .pName = "main", .pSpecializationInfo = &specialization});
    }

    vk::VertexInputBindingDescription binding;
    std::vector<vk::VertexInputAttributeDescription> attributes;
    for (const vk::Format format : description.attributes) {
        attributes.push_back(
            {.location = static_cast<std::uint32_t>(attributes.size()), .format = format, .offset = binding.stride});
        binding.stride += 16;
    }
    const auto input =
        vk::PipelineVertexInputStateCreateInfo{.vertexBindingDescriptionCount = attributes.empty() ? 0U : 1U,
                                               .pVertexBindingDescriptions = &binding}
            .setVertexAttributeDescriptions(attributes);
    const vk::PipelineInputAssemblyStateCreateInfo assembly{.topology = description.control_points > 0
                                                                            ? vk::PrimitiveTopology::ePatchList
                                                                            : vk::PrimitiveTopology::eTriangleList};
    const vk::PipelineTessellationDomainOriginStateCreateInfo origin{
        .domainOrigin = description.lower_left_origin ? vk::TessellationDomainOrigin::eLowerLeft
                                                      : vk::TessellationDomainOrigin::eUpperLeft};
    const vk::PipelineTessellationStateCreateInfo tessellation{.pNext = &origin,
                                                               .patchControlPoints = description.control_points};
    const bool draws = description.output != Output::nothing;
    const bool seals = description.output == Output::depth;
    const vk::PipelineViewportStateCreateInfo viewport{.viewportCount = 1, .scissorCount = 1};
    const vk::PipelineRasterizationStateCreateInfo raster{.rasterizerDiscardEnable = static_cast<vk::Bool32>(!draws),
                                                          .lineWidth = 1};
    const bool is_ribbon = description.output == Output::ribbon || description.output == Output::ribbon_depth;
    const vk::PipelineMultisampleStateCreateInfo multisample{
        .rasterizationSamples = is_ribbon ? vk::SampleCountFlagBits::e4 : vk::SampleCountFlagBits::e1};
    const vk::PipelineDepthStencilStateCreateInfo depth{
        .depthTestEnable = static_cast<vk::Bool32>(description.tests_depth),
        .depthWriteEnable = static_cast<vk::Bool32>(seals || description.output == Output::ribbon_depth),
        .depthCompareOp = is_ribbon ? vk::CompareOp::eGreaterOrEqual : vk::CompareOp::eLess};
    const std::array dynamic_states{vk::DynamicState::eViewport, vk::DynamicState::eScissor};
    const auto dynamic = vk::PipelineDynamicStateCreateInfo{}.setDynamicStates(dynamic_states);

    const std::array attachments{blending(description.output), blending(description.output)};
    vk::PipelineColorBlendStateCreateInfo blend;
    if (draws && !seals && description.output != Output::stroke) {
        blend.setAttachments(attachments.front());
    } else if (draws && device.ordering() == Ordering::raster_order) {
        blend.flags = vk::PipelineColorBlendStateCreateFlagBits::eRasterizationOrderAttachmentAccessEXT;
        blend.setAttachments(attachments);
    }
    vk::GraphicsPipelineCreateInfo info{.pVertexInputState = &input,
                                        .pInputAssemblyState = &assembly,
                                        .pTessellationState = description.control_points > 0 ? &tessellation : nullptr,
                                        .pViewportState = &viewport,
                                        .pRasterizationState = &raster,
                                        .pMultisampleState = &multisample,
                                        .pDepthStencilState = &depth,
                                        .pColorBlendState = &blend,
                                        .pDynamicState = draws ? &dynamic : nullptr,
                                        .layout = layout.handle(),
                                        .renderPass = render_pass};
    return device.handle().createGraphicsPipeline(nullptr, info.setStages(stages));
}

vk::raii::Pipeline create_compute_pipeline(const Device& device, const Layout& layout, const Spirv& code) {
    const vk::raii::ShaderModule shader =
        device.handle().createShaderModule(vk::ShaderModuleCreateInfo{}.setCode(code));
    return device.handle().createComputePipeline(
        nullptr, {.stage = {.stage = vk::ShaderStageFlagBits::eCompute, .module = *shader, .pName = "main"},
                  .layout = layout.handle()});
}

} // namespace curvet::gpu
