#include "curvet/gpu/device.hpp"

#include "curvet/gpu/features.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <span>

namespace curvet::gpu {
namespace {

/// The wanted way of doing something, or else the device's first; nothing if it has none.
template <class Way>
std::optional<Way> choose(const DeviceInfo& info, const std::vector<Way>& ways, std::optional<Way> wanted,
                          std::string_view task, std::span<const std::string_view> names) {
    if (wanted && std::ranges::find(ways, *wanted) == ways.end()) {
        throw DeviceError(fmt::format("{} cannot {} by {}", info.name, task, names[static_cast<std::size_t>(*wanted)]));
    }
    return wanted || ways.empty() ? wanted : ways.front();
}

vk::raii::Device create_device(const vk::raii::PhysicalDevice& physical, Features& features, std::uint32_t family) {
    const float priority = 1;
    const vk::DeviceQueueCreateInfo queue{.queueFamilyIndex = family, .queueCount = 1, .pQueuePriorities = &priority};
    vk::DeviceCreateInfo create{.pNext = features.chain(nullptr),
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue,
                                .pEnabledFeatures = &features.core()};
    return physical.createDevice(create.setPEnabledExtensionNames(features.extensions()));
}

} // namespace

Ordering choose_ordering(const DeviceInfo& info, std::optional<Ordering> wanted) {
    if (!info.missing.empty()) {
        throw DeviceError(fmt::format("{} lacks {}", info.name, info.missing));
    }
    return choose(info, info.orderings, wanted, "order fragments", ordering_names).value_or(Ordering::barriers);
}

void full_barrier(const vk::raii::CommandBuffer& commands) {
    using Access = vk::AccessFlagBits;
    using Stage = vk::PipelineStageFlagBits;
    const vk::MemoryBarrier barrier{.srcAccessMask = Access::eMemoryWrite,
                                    .dstAccessMask = Access::eMemoryRead | Access::eMemoryWrite | Access::eHostRead};
    commands.pipelineBarrier(Stage::eAllCommands, Stage::eAllCommands | Stage::eHost, {}, barrier, {}, {});
}

Device::Device(const DeviceOptions& options)
    : instance_(options.on_validation_message), physical_(instance_.choose(options.device)), info_(describe(physical_)),
      limits_(physical_.getProperties().limits), ordering_(choose_ordering(info_, options.ordering)),
      capture_route_(
          choose(info_, info_.capture_routes, options.capture_route, "capture vertices", capture_route_names)) {
    const std::uint32_t family = graphics_queue_family(physical_).value_or(0);
    Features features{info_, ordering_, capture_route_};
    device_ = create_device(physical_, features, family);
    queue_ = device_.getQueue(family, 0);
    pool_ = device_.createCommandPool({.queueFamilyIndex = family});
    commands_ = std::move(device_.allocateCommandBuffers({.commandPool = *pool_, .commandBufferCount = 1}).front());
    done_ = device_.createFence({});
}

Device::Device(VkInstance instance, VkPhysicalDevice physical, VkDevice device, std::optional<Ordering> ordering)
    : instance_(instance), physical_(instance_.wrap(physical)), info_(describe(physical_)),
      limits_(physical_.getProperties().limits), ordering_(choose_ordering(info_, ordering)),
      device_(physical_, device) {}

Device::~Device() {
    if (is_borrowed()) {
        static_cast<void>(device_.release());
    }
}

CaptureRoute Device::capture_route() const {
    if (!capture_route_) {
        throw DeviceError(info_.name + " has neither transform feedback nor stores from its tessellation stages");
    }
    return *capture_route_;
}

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
