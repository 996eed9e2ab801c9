#pragma once

#include "curvet/gpu/device_info.hpp"
#include "curvet/gpu/vulkan.hpp"

#include <vector>

namespace curvet::gpu {

inline constexpr const char* portability_extension = "VK_KHR_portability_subset";

/// A Vulkan instance and the devices that it offers.
class Instance {
public:
    /// Throws DeviceError if Vulkan or every driver is missing.
    explicit Instance(std::function<void(std::string_view)> on_validation_message = {});
    /// An application's instance, which stays its own.
    explicit Instance(VkInstance borrowed);
    Instance(const Instance&) = delete;
    Instance(Instance&&) = delete;
    Instance& operator=(const Instance&) = delete;
    Instance& operator=(Instance&&) = delete;
    ~Instance();

    [[nodiscard]] const vk::raii::Instance& handle() const { return instance_; }
    [[nodiscard]] vk::raii::PhysicalDevice wrap(VkPhysicalDevice device) const { return {instance_, device}; }
    [[nodiscard]] const std::vector<vk::raii::PhysicalDevice>& devices() const { return devices_; }

    /// The usable device that DeviceOptions::device asks for. Throws DeviceError if there is none.
    [[nodiscard]] const vk::raii::PhysicalDevice& choose(std::string_view wanted) const;

private:
    std::function<void(std::string_view)> on_validation_message_;
    std::optional<vk::raii::Context> context_;
    vk::raii::Instance instance_{nullptr};
    vk::raii::DebugUtilsMessengerEXT messenger_{nullptr};
    std::vector<vk::raii::PhysicalDevice> devices_;
    bool borrowed_ = false;
};

[[nodiscard]] DeviceInfo describe(const vk::raii::PhysicalDevice& device);
[[nodiscard]] std::optional<std::uint32_t> graphics_queue_family(const vk::raii::PhysicalDevice& device);

} // namespace curvet::gpu
