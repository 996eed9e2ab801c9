#include "curvet/gpu/pipeline.hpp"

#include <array>

namespace curvet::gpu {

vk::raii::Pipeline create_pipeline(const Device& device, vk::PipelineLayout layout, vk::RenderPass render_pass,
                                   const PipelineDescription& description) {
    std::vector<vk::SpecializationMapEntry> entries;
    entries.reserve(description.constants.size());
    for (std::uint32_t id = 0; id < description.constants.size(); ++id) {
        entries.push_back({id, id * std::uint32_t{sizeof(vk::Bool32)}, sizeof(vk::Bool32)});
    }
    const auto specialization =
        vk::SpecializationInfo{}.setMapEntries(entries).setData<vk::Bool32>(description.constants);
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
    const vk::PipelineMultisampleStateCreateInfo multisample;
    const vk::PipelineDepthStencilStateCreateInfo depth{.depthTestEnable =
                                                            static_cast<vk::Bool32>(description.tests_depth),
                                                        .depthWriteEnable = static_cast<vk::Bool32>(seals),
                                                        .depthCompareOp = vk::CompareOp::eLess};
    const std::array dynamic_states{vk::DynamicState::eViewport, vk::DynamicState::eScissor};
    const auto dynamic = vk::PipelineDynamicStateCreateInfo{}.setDynamicStates(dynamic_states);

    using Channel = vk::ColorComponentFlagBits;
    const vk::PipelineColorBlendAttachmentState write{
        .colorWriteMask = seals ? vk::ColorComponentFlags{} : Channel::eR | Channel::eG | Channel::eB | Channel::eA};
    const std::array attachments{write, write};
    vk::PipelineColorBlendStateCreateInfo blend;
    if (draws && device.ordering() == Ordering::raster_order) {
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
                                        .layout = layout,
                                        .renderPass = render_pass};
    return device.handle().createGraphicsPipeline(nullptr, info.setStages(stages));
}

Bindings::Bindings(const Device& device, const std::vector<vk::DescriptorSetLayoutBinding>& bindings)
    : set_layout_(
          device.handle().createDescriptorSetLayout(vk::DescriptorSetLayoutCreateInfo{}.setBindings(bindings))) {
    std::vector<vk::DescriptorPoolSize> sizes;
    for (const vk::DescriptorSetLayoutBinding& binding : bindings) {
        types_[binding.binding] = binding.descriptorType;
        sizes.push_back({binding.descriptorType, 1});
    }
    const vk::raii::Device& handle = device.handle();
    const vk::PushConstantRange constants{.stageFlags = vk::ShaderStageFlagBits::eAllGraphics, .size = 128};
    layout_ = handle.createPipelineLayout(
        vk::PipelineLayoutCreateInfo{}.setSetLayouts(*set_layout_).setPushConstantRanges(constants));
    vk::DescriptorPoolCreateInfo pool{.flags = vk::DescriptorPoolCreateFlagBits::eFreeDescriptorSet, .maxSets = 1};
    pool_ = handle.createDescriptorPool(pool.setPoolSizes(sizes));
    vk::DescriptorSetAllocateInfo set{.descriptorPool = *pool_};
    set_ = std::move(handle.allocateDescriptorSets(set.setSetLayouts(*set_layout_)).front());
}

vk::WriteDescriptorSet Bindings::write(std::uint32_t binding) const {
    return {.dstSet = *set_, .dstBinding = binding, .descriptorType = types_.at(binding)};
}

void Bindings::bind(const vk::raii::CommandBuffer& commands) const {
    commands.bindDescriptorSets(vk::PipelineBindPoint::eGraphics, *layout_, 0, *set_, {});
}

} // namespace curvet::gpu
