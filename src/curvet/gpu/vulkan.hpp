#pragma once

// Vulkan is loaded at run time, so that a machine without it gets a message and can still use the CPU reference.
#define VK_NO_PROTOTYPES
#define VULKAN_HPP_NO_CONSTRUCTORS
// An application may use another version of these inline functions, and the linker must not take one for the other.
#define VULKAN_HPP_NAMESPACE curvet_vk
#include <vulkan/vulkan_raii.hpp>

namespace curvet {
namespace vk = ::curvet_vk;
} // namespace curvet
