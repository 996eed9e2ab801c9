#pragma once

#include "curvet/gpu/renderer.hpp"

#include <vulkan/vulkan_core.h>

#include <span>

namespace curvet {

// Drawing inside an application that has its own Vulkan device. Its instance needs Vulkan 1.1 or later, and 1.2 if the
// device has that. Everything here throws as Renderer does, and is for one thread at a time.

/// What to create a logical device with. The queue must do both graphics and compute.
class DeviceRequirements {
public:
    /// Throws DeviceError, saying what is missing, if curvet cannot use the device.
    DeviceRequirements(VkInstance instance, VkPhysicalDevice device, std::optional<Ordering> ordering = {});

    [[nodiscard]] std::span<const char* const> extensions() const;

    /// Turns on the core features that curvet needs, and leaves the others as they are.
    void enable(VkPhysicalDeviceFeatures& features) const;

    /// A pNext for VkDeviceCreateInfo: the extensions' features, which live as long as this does, followed by `rest`.
    [[nodiscard]] void* chain(void* rest = nullptr);

private:
    struct State;
    std::shared_ptr<State> state_;
};

struct HostDevice {
    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physical_device = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE; ///< Created with the DeviceRequirements.
    std::size_t frames_in_flight = 2;
    std::optional<Ordering> ordering{}; ///< As given to the DeviceRequirements.
    ShaderSource shaders = built_in_shader;
};

/// A colour attachment with one sample, at least as large as the viewport. It gets premultiplied colours.
struct TargetImage {
    VkImageView view = VK_NULL_HANDLE;
    VkFormat format = VK_FORMAT_UNDEFINED;
    /// The picture is laid over what the image holds or, if this is undefined, replaces it.
    VkImageLayout layout_before = VK_IMAGE_LAYOUT_UNDEFINED;
    VkImageLayout layout_after = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
};

/// It never submits or waits. The device must have finished all frames before this and its drawings are all gone.
class EmbeddedRenderer {
public:
    explicit EmbeddedRenderer(const HostDevice& host);

    [[nodiscard]] const DeviceInfo& device() const;

    /// Call it before each frame's drawings, once the frame that began `frames_in_flight` calls ago has finished.
    void begin_frame();

private:
    friend class EmbeddedDrawing;
    struct State;
    std::shared_ptr<State> state_;
};

/// As Drawing, but into an application's commands. It may be destroyed while its frames are in flight.
class EmbeddedDrawing {
public:
    EmbeddedDrawing(EmbeddedRenderer& renderer, const Scene& scene);
    EmbeddedDrawing(EmbeddedRenderer& renderer, const Scene&& scene) = delete;

    /// Call it outside a render pass. It synchronises with the commands before and after, and leaves other pipelines
    /// bound. Submit what was recorded once, in order, to one queue; if this throws, submit none of the frame.
    void record(VkCommandBuffer commands, const TargetImage& target, const Viewport& viewport);

    /// See Drawing::update().
    void update(std::size_t shape);

    [[nodiscard]] const DrawingStatistics& statistics() const;

private:
    struct State;
    std::shared_ptr<State> state_;
};

} // namespace curvet
