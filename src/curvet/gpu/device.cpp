#include "curvet/gpu/device.hpp"

#include "curvet/scene/errors.hpp"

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

vk::raii::Device create_device(const vk::raii::PhysicalDevice& physical, const DeviceInfo& info, Ordering ordering,
                               std::optional<CaptureRoute> route, std::uint32_t queue_family) {
    const float priority = 1;
    const vk::DeviceQueueCreateInfo queue{
        .queueFamilyIndex = queue_family, .queueCount = 1, .pQueuePriorities = &priority};
    const vk::PhysicalDeviceFeatures features{
        .tessellationShader = VK_TRUE,
        .vertexPipelineStoresAndAtomics = static_cast<vk::Bool32>(route == CaptureRoute::stores),
        .fragmentStoresAndAtomics = static_cast<vk::Bool32>(ordering != Ordering::raster_order)};
    vk::DeviceCreateInfo create{.queueCreateInfoCount = 1, .pQueueCreateInfos = &queue, .pEnabledFeatures = &features};

    vk::PhysicalDeviceRasterizationOrderAttachmentAccessFeaturesEXT raster_order{
        .rasterizationOrderColorAttachmentAccess = VK_TRUE};
    vk::PhysicalDeviceFragmentShaderInterlockFeaturesEXT interlock{.fragmentShaderPixelInterlock = VK_TRUE};
    vk::PhysicalDeviceTransformFeedbackFeaturesEXT feedback{.transformFeedback = VK_TRUE};
    vk::PhysicalDeviceMultiDrawFeaturesEXT multi_draw{.multiDraw = VK_TRUE};
    std::vector<const char*> extensions;
    void* chain = nullptr;
    const auto enable_if = [&](bool needed, const char* extension, auto& feature) {
        if (needed) {
            extensions.push_back(extension);
            feature.pNext = std::exchange(chain, &feature);
        }
    };
    enable_if(ordering == Ordering::raster_order, VK_EXT_RASTERIZATION_ORDER_ATTACHMENT_ACCESS_EXTENSION_NAME,
              raster_order);
    enable_if(ordering == Ordering::interlock, VK_EXT_FRAGMENT_SHADER_INTERLOCK_EXTENSION_NAME, interlock);
    enable_if(route == CaptureRoute::feedback, VK_EXT_TRANSFORM_FEEDBACK_EXTENSION_NAME, feedback);
    enable_if(info.has_multi_draw, VK_EXT_MULTI_DRAW_EXTENSION_NAME, multi_draw);
    if (info.is_portability_subset) {
        extensions.push_back(portability_extension);
    }
    create.pNext = chain;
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
      limits_(physical_.getProperties().limits),
      ordering_(choose(info_, info_.orderings, options.ordering, "order fragments", ordering_names)
                    .value_or(Ordering::barriers)),
      capture_route_(
          choose(info_, info_.capture_routes, options.capture_route, "capture vertices", capture_route_names)),
      queue_family_(graphics_queue_family(physical_).value_or(0)),
      device_(create_device(physical_, info_, ordering_, capture_route_, queue_family_)),
      queue_(device_.getQueue(queue_family_, 0)), pool_(device_.createCommandPool({.queueFamilyIndex = queue_family_})),
      commands_(std::move(device_.allocateCommandBuffers({.commandPool = *pool_, .commandBufferCount = 1}).front())),
      done_(device_.createFence({})) {}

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
