#pragma once

#include "curvet/gpu/instance.hpp"
#include "curvet/scene/errors.hpp"

#include <functional>

namespace curvet::gpu {

/// A logical device with one queue.
class Device {
public:
    explicit Device(const DeviceOptions& options);

    [[nodiscard]] const vk::raii::Device& handle() const { return device_; }
    [[nodiscard]] const DeviceInfo& info() const { return info_; }
    [[nodiscard]] const vk::PhysicalDeviceLimits& limits() const { return limits_; }
    [[nodiscard]] Ordering ordering() const { return ordering_; }

    /// Throws DeviceError if there is none.
    [[nodiscard]] CaptureRoute capture_route() const;

    /// Memory with the `required` properties, and with the `preferred` ones too if there is any.
    [[nodiscard]] vk::raii::DeviceMemory allocate(const vk::MemoryRequirements& needs, vk::MemoryPropertyFlags required,
                                                  vk::MemoryPropertyFlags preferred) const;

    /// Records commands, runs them and waits. They see all earlier results, and the host sees theirs.
    void run(const std::function<void(const vk::raii::CommandBuffer&)>& record) const;

private:
    Instance instance_;
    vk::raii::PhysicalDevice physical_;
    DeviceInfo info_;
    vk::PhysicalDeviceLimits limits_;
    Ordering ordering_;
    std::optional<CaptureRoute> capture_route_;
    std::uint32_t queue_family_;
    vk::raii::Device device_;
    vk::raii::Queue queue_;
    vk::raii::CommandPool pool_;
    vk::raii::CommandBuffer commands_;
    vk::raii::Fence done_;
};

/// Runs `work`, and turns Vulkan's failures into DeviceError.
template <class Work> auto with_device_errors(const Work& work) {
    try {
        return work();
    } catch (const vk::SystemError& error) {
        throw DeviceError(std::string{"the Vulkan device failed: "} + error.what());
    }
}

} // namespace curvet::gpu
