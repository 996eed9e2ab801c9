#pragma once

#include "curvet/gpu/device.hpp"

#include <initializer_list>
#include <variant>
#include <vector>

namespace curvet::gpu {

/// The layout of pipelines that use one descriptor set and up to 128 bytes of push constants.
class Layout {
public:
    /// The bindings are numbered from 0, and seen by `stages`.
    Layout(const Device& device, vk::ShaderStageFlags stages, std::vector<vk::DescriptorType> bindings);

    [[nodiscard]] vk::PipelineLayout handle() const { return *layout_; }

    template <class T> void push(const vk::raii::CommandBuffer& commands, const T& constants) const {
        commands.pushConstants<T>(*layout_, pushed_to(), 0, constants);
    }

private:
    friend class DescriptorSets;

    [[nodiscard]] vk::ShaderStageFlags pushed_to() const {
        return computes_ ? vk::ShaderStageFlagBits::eCompute : vk::ShaderStageFlagBits::eAllGraphics;
    }

    bool computes_;
    std::vector<vk::DescriptorType> types_;
    vk::raii::DescriptorSetLayout set_layout_{nullptr};
    vk::raii::PipelineLayout layout_{nullptr};
};

using Resource = std::variant<vk::DescriptorBufferInfo, vk::BufferView, vk::DescriptorImageInfo>;

/// Any number of descriptor sets, which are freed together.
class DescriptorSets {
public:
    explicit DescriptorSets(const Device& device) : device_(&device) {}

    /// Binds a new set with a resource for each of the layout's bindings.
    void bind(const vk::raii::CommandBuffer& commands, const Layout& layout, std::initializer_list<Resource> resources);

    void reset();

private:
    [[nodiscard]] vk::DescriptorSet allocate(const Layout& layout);

    const Device* device_;
    std::vector<vk::raii::DescriptorPool> pools_;
    std::size_t count_ = 0;
};

} // namespace curvet::gpu
