#include "curvet/gpu/descriptors.hpp"

#include <utility>

namespace curvet::gpu {
namespace {

constexpr std::uint32_t sets_per_pool = 128;
constexpr std::uint32_t most_of_a_type = 3; // In one set.

} // namespace

Layout::Layout(const Device& device, vk::ShaderStageFlags stages, std::vector<vk::DescriptorType> bindings)
    : computes_(stages == vk::ShaderStageFlagBits::eCompute), types_(std::move(bindings)) {
    std::vector<vk::DescriptorSetLayoutBinding> list;
    list.reserve(types_.size());
    for (const vk::DescriptorType type : types_) {
        list.push_back({static_cast<std::uint32_t>(list.size()), type, 1, stages});
    }
    set_layout_ = device.handle().createDescriptorSetLayout(vk::DescriptorSetLayoutCreateInfo{}.setBindings(list));
    const vk::PushConstantRange constants{.stageFlags = pushed_to(), .size = 128};
    layout_ = device.handle().createPipelineLayout(
        vk::PipelineLayoutCreateInfo{}.setSetLayouts(*set_layout_).setPushConstantRanges(constants));
}

void DescriptorSets::bind(const vk::raii::CommandBuffer& commands, const Layout& layout,
                          std::initializer_list<Resource> resources) {
    const vk::DescriptorSet set = allocate(layout);
    std::vector<vk::WriteDescriptorSet> writes;
    for (const Resource& resource : resources) {
        writes.push_back({.dstSet = set,
                          .dstBinding = static_cast<std::uint32_t>(writes.size()),
                          .descriptorCount = 1,
                          .descriptorType = layout.types_.at(writes.size()),
                          .pImageInfo = std::get_if<vk::DescriptorImageInfo>(&resource),
                          .pBufferInfo = std::get_if<vk::DescriptorBufferInfo>(&resource),
                          .pTexelBufferView = std::get_if<vk::BufferView>(&resource)});
    }
    device_->handle().updateDescriptorSets(writes, {});
    commands.bindDescriptorSets(layout.computes_ ? vk::PipelineBindPoint::eCompute : vk::PipelineBindPoint::eGraphics,
                                layout.handle(), 0, set, {});
}

void DescriptorSets::reset() {
    for (const vk::raii::DescriptorPool& pool : pools_) {
        pool.reset();
    }
    count_ = 0;
}

vk::DescriptorSet DescriptorSets::allocate(const Layout& layout) {
    const std::size_t pool = count_++ / sets_per_pool;
    if (pool == pools_.size()) {
        using Type = vk::DescriptorType;
        std::vector<vk::DescriptorPoolSize> sizes;
        for (const Type type : {Type::eCombinedImageSampler, Type::eStorageImage, Type::eUniformTexelBuffer,
                                Type::eUniformBuffer, Type::eStorageBuffer, Type::eInputAttachment}) {
            sizes.push_back({type, sets_per_pool * most_of_a_type});
        }
        pools_.push_back(device_->handle().createDescriptorPool(
            vk::DescriptorPoolCreateInfo{.maxSets = sets_per_pool}.setPoolSizes(sizes)));
    }
    const auto info = vk::DescriptorSetAllocateInfo{.descriptorPool = *pools_[pool]}.setSetLayouts(*layout.set_layout_);
    return device_->handle().allocateDescriptorSets(info).front().release();
}

} // namespace curvet::gpu
