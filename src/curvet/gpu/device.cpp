#include "curvet/gpu/device.hpp"

#include "curvet/scene/errors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace curvet::gpu {
namespace {

Ordering choose_ordering(const DeviceInfo& info, std::optional<Ordering> wanted) {
    const Ordering ordering = wanted.value_or(info.orderings.front());
    if (std::ranges::find(info.orderings, ordering) == info.orderings.end()) {
        throw DeviceError(fmt::format("{} cannot order fragments by {}", info.name,
                                      ordering_names.at(static_cast<std::size_t>(ordering))));
    }
    return ordering;
}

vk::raii::Device create_device(const vk::raii::PhysicalDevice& physical, const DeviceInfo& info, Ordering ordering,
                               std::uint32_t queue_family) {
    const float priority = 1;
    const vk::DeviceQueueCreateInfo queue{
        .queueFamilyIndex = queue_family, .queueCount = 1, .pQueuePriorities = &priority};
    const vk::PhysicalDeviceFeatures features{
        .tessellationShader = VK_TRUE,
        .vertexPipelineStoresAndAtomics = static_cast<vk::Bool32>(info.can_capture),
        .fragmentStoresAndAtomics = static_cast<vk::Bool32>(ordering != Ordering::raster_order)};
    vk::DeviceCreateInfo create{.queueCreateInfoCount = 1, .pQueueCreateInfos = &queue, .pEnabledFeatures = &features};

    const vk::PhysicalDeviceRasterizationOrderAttachmentAccessFeaturesEXT raster_order{
        .rasterizationOrderColorAttachmentAccess = VK_TRUE};
    const vk::PhysicalDeviceFragmentShaderInterlockFeaturesEXT interlock{.fragmentShaderPixelInterlock = VK_TRUE};
    std::vector<const char*> extensions;
    if (ordering == Ordering::raster_order) {
        extensions.push_back(VK_EXT_RASTERIZATION_ORDER_ATTACHMENT_ACCESS_EXTENSION_NAME);
        create.pNext = &raster_order;
    } else if (ordering == Ordering::interlock) {
        extensions.push_back(VK_EXT_FRAGMENT_SHADER_INTERLOCK_EXTENSION_NAME);
        create.pNext = &interlock;
    }
    constexpr const char* portability = "VK_KHR_portability_subset";
    if (has_extension(physical.enumerateDeviceExtensionProperties(), portability)) {
        extensions.push_back(portability);
    }
    return physical.createDevice(create.setPEnabledExtensionNames(extensions));
}

void full_barrier(const vk::raii::CommandBuffer& commands) {
    using Access = vk::AccessFlagBits;
    using Stage = vk::PipelineStageFlagBits;
    const vk::MemoryBarrier barrier{.srcAccessMask = Access::eMemoryWrite,
                                    .dstAccessMask = Access::eMemoryRead | Access::eMemoryWrite | Access::eHostRead};
    commands.pipelineBarrier(Stage::eAllCommands, Stage::eAllCommands | Stage::eHost, {}, barrier, {}, {});
}

} // namespace

Device::Device(const DeviceOptions& options)
    : instance_(options.on_validation_message), physical_(instance_.choose(options.device)), info_(describe(physical_)),
      limits_(physical_.getProperties().limits), ordering_(choose_ordering(info_, options.ordering)),
      queue_family_(graphics_queue_family(physical_).value_or(0)),
      device_(create_device(physical_, info_, ordering_, queue_family_)), queue_(device_.getQueue(queue_family_, 0)),
      pool_(device_.createCommandPool({.queueFamilyIndex = queue_family_})),
      commands_(std::move(device_.allocateCommandBuffers({.commandPool = *pool_, .commandBufferCount = 1}).front())),
      done_(device_.createFence({})) {}

vk::raii::DeviceMemory Device::allocate(const vk::MemoryRequirements& needs, vk::MemoryPropertyFlags required,
                                        vk::MemoryPropertyFlags preferred) const {
    const vk::PhysicalDeviceMemoryProperties memory = physical_.getMemoryProperties();
    for (const vk::MemoryPropertyFlags wanted : {required | preferred, required}) {
        for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
            if ((needs.memoryTypeBits >> type & 1U) != 0 &&
                (memory.memoryTypes[type].propertyFlags & wanted) == wanted) {
                return device_.allocateMemory({.allocationSize = needs.size, .memoryTypeIndex = type});
            }
        }
    }
    throw DeviceError("the device has no suitable kind of memory");
}

void Device::run(const std::function<void(const vk::raii::CommandBuffer&)>& record) const {
    pool_.reset();
    commands_.begin({.flags = vk::CommandBufferUsageFlagBits::eOneTimeSubmit});
    record(commands_);
    full_barrier(commands_);
    commands_.end();
    queue_.submit(vk::SubmitInfo{.commandBufferCount = 1, .pCommandBuffers = &*commands_}, *done_);
    while (device_.waitForFences(*done_, VK_TRUE, std::numeric_limits<std::uint64_t>::max()) == vk::Result::eTimeout) {
    }
    device_.resetFences(*done_);
}

} // namespace curvet::gpu
