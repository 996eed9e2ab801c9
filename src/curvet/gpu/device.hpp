#pragma once

#include "curvet/gpu/instance.hpp"
#include "curvet/scene/errors.hpp"

#include <functional>

namespace curvet::gpu {

/// A logical device: curvet's own, with one queue, or an application's.
class Device {
public:
    explicit Device(const DeviceOptions& options);
    /// It must have been created with the Features of this ordering, and cannot run() or capture.
    Device(VkInstance instance, VkPhysicalDevice physical, VkDevice device, std::optional<Ordering> ordering);
    Device(const Device&) = delete;
    Device(Device&&) = delete;
    Device& operator=(const Device&) = delete;
    Device& operator=(Device&&) = delete;
    ~Device();

    [[nodiscard]] const vk::raii::Device& handle() const { return device_; }
    [[nodiscard]] const DeviceInfo& info() const { return info_; }
    [[nodiscard]] const vk::PhysicalDeviceLimits& limits() const { return limits_; }
    [[nodiscard]] Ordering ordering() const { return ordering_; }

    [[nodiscard]] bool is_borrowed() const { return !*queue_; }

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
    vk::raii::Device device_{nullptr};
    vk::raii::Queue queue_{nullptr};
    vk::raii::CommandPool pool_{nullptr};
    vk::raii::CommandBuffer commands_{nullptr};
    vk::raii::Fence done_{nullptr};
};

/// The wanted ordering, or else the fastest. Throws DeviceError if the device is not usable so.
[[nodiscard]] Ordering choose_ordering(const DeviceInfo& info, std::optional<Ordering> wanted);

/// Everything after it waits for everything before it, and sees its results.
void full_barrier(const vk::raii::CommandBuffer& commands);

/// Runs `work`, and turns Vulkan's failures into DeviceError.
template <class Work> auto with_device_errors(const Work& work) {
    try {
        return work();
    } catch (const vk::SystemError& error) {
        throw DeviceError(std::string{"the Vulkan device failed: "} + error.what());
    }
}

} // namespace curvet::gpu
