#pragma once

#include "curvet/gpu/buffer.hpp"
#include "curvet/scene/color.hpp"
#include "curvet/scene/image.hpp"

namespace curvet::gpu {

/// The render pass that a device's way of ordering fragments needs.
[[nodiscard]] vk::raii::RenderPass create_render_pass(const Device& device);

/// The barrier that the render pass allows between draws, where barriers order fragments.
void fragment_barrier(const vk::raii::CommandBuffer& commands);

/// The images that a frame is drawn into: colour (see added_behind in shaders/coverage.glsl), each pixel's state,
/// and a depth that marks opaque pixels.
class Target {
public:
    Target(const Device& device, const vk::raii::RenderPass& render_pass, glm::ivec2 size);

    [[nodiscard]] glm::ivec2 size() const { return size_; }
    [[nodiscard]] vk::ImageView color_view() const { return *color_.view; }
    [[nodiscard]] vk::ImageView state_view() const { return *state_.view; }

    /// Clears, and begins the render pass on the top left `area`.
    void begin(const vk::raii::CommandBuffer& commands, glm::ivec2 area, Color background) const;

    /// Copies the top left `area` into the image at `corner`. It may be done once after each frame.
    void read(glm::ivec2 area, Image& image, glm::ivec2 corner, Color background) const;

private:
    struct Surface {
        vk::raii::DeviceMemory memory{nullptr};
        vk::raii::Image image{nullptr};
        vk::raii::ImageView view{nullptr};
    };

    [[nodiscard]] Surface create_surface(vk::Format format, std::uint32_t layers = 1) const;

    const Device* device_;
    vk::RenderPass render_pass_;
    glm::ivec2 size_;
    Surface color_;
    Surface state_;
    Surface depth_;
    vk::raii::Framebuffer framebuffer_{nullptr};
};

[[nodiscard]] inline vk::Extent2D to_extent(glm::ivec2 size) {
    return {static_cast<std::uint32_t>(size.x), static_cast<std::uint32_t>(size.y)};
}

} // namespace curvet::gpu
