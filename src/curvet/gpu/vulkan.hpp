#pragma once

// Vulkan is loaded at run time, so that a machine without it gets a message and can still use the CPU reference.
#define VK_NO_PROTOTYPES
#define VULKAN_HPP_NO_CONSTRUCTORS
#include <vulkan/vulkan_raii.hpp>
