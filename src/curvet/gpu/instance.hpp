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
    Instance(const Instance&) = delete;
    Instance(Instance&&) = delete;
    Instance& operator=(const Instance&) = delete;
    Instance& operator=(Instance&&) = delete;
    ~Instance() = default;

    [[nodiscard]] const std::vector<vk::raii::PhysicalDevice>& devices() const { return devices_; }

    /// The usable device that DeviceOptions::device asks for. Throws DeviceError if there is none.
    [[nodiscard]] const vk::raii::PhysicalDevice& choose(std::string_view wanted) const;

private:
    std::function<void(std::string_view)> on_validation_message_;
    std::optional<vk::raii::Context> context_;
    vk::raii::Instance instance_{nullptr};
    vk::raii::DebugUtilsMessengerEXT messenger_{nullptr};
    std::vector<vk::raii::PhysicalDevice> devices_;
};

[[nodiscard]] DeviceInfo describe(const vk::raii::PhysicalDevice& device);
[[nodiscard]] std::optional<std::uint32_t> graphics_queue_family(const vk::raii::PhysicalDevice& device);

} // namespace curvet::gpu
