#pragma once

#include "curvet/gpu/device.hpp"
#include "curvet/gpu/shader_code.hpp"

#include <cstdint>
#include <map>
#include <vector>

namespace curvet::gpu {

enum class Output : std::uint8_t { nothing, color, depth };

struct PipelineDescription {
    std::map<vk::ShaderStageFlagBits, Spirv> stages;
    std::vector<vk::Bool32> constants{};  ///< Specialisation constants, numbered from 0.
    std::vector<vk::Format> attributes{}; ///< Of 16 bytes each, one after another.
    std::uint32_t control_points = 0;     ///< Of a patch; 0 draws plain triangles.
    bool lower_left_origin = false;
    Output output = Output::nothing;
    bool tests_depth = false;
};

/// A pipeline that has an output takes its viewport and scissor from the commands.
[[nodiscard]] vk::raii::Pipeline create_pipeline(const Device& device, vk::PipelineLayout layout,
                                                 vk::RenderPass render_pass, const PipelineDescription& description);

/// One descriptor set, and the layout of pipelines that use it and up to 128 bytes of push constants.
class Bindings {
public:
    Bindings(const Device& device, const std::vector<vk::DescriptorSetLayoutBinding>& bindings);

    [[nodiscard]] vk::PipelineLayout layout() const { return *layout_; }

    /// To be completed with the resource.
    [[nodiscard]] vk::WriteDescriptorSet write(std::uint32_t binding) const;

    void bind(const vk::raii::CommandBuffer& commands) const;

    template <class T> void push(const vk::raii::CommandBuffer& commands, const T& constants) const {
        commands.pushConstants<T>(*layout_, vk::ShaderStageFlagBits::eAllGraphics, 0, constants);
    }

private:
    std::map<std::uint32_t, vk::DescriptorType> types_;
    vk::raii::DescriptorSetLayout set_layout_;
    vk::raii::PipelineLayout layout_{nullptr};
    vk::raii::DescriptorPool pool_{nullptr};
    vk::raii::DescriptorSet set_{nullptr};
};

} // namespace curvet::gpu
