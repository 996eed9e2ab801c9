#include "curvet/gpu/instance.hpp"

#include "curvet/scene/errors.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>

namespace curvet::gpu {
namespace {

constexpr std::string_view install_advice = "Install your GPU's Vulkan driver or, to draw without a GPU, lavapipe "
                                            "(Debian and Ubuntu: sudo apt install libvulkan1 mesa-vulkan-drivers)";

/// In order of preference.
constexpr std::array<std::pair<vk::PhysicalDeviceType, std::string_view>, 5> kinds{{
    {vk::PhysicalDeviceType::eDiscreteGpu, "discrete"},
    {vk::PhysicalDeviceType::eIntegratedGpu, "integrated"},
    {vk::PhysicalDeviceType::eVirtualGpu, "virtual"},
    {vk::PhysicalDeviceType::eOther, "other"},
    {vk::PhysicalDeviceType::eCpu, "software"},
}};

bool has_extension(const std::vector<vk::ExtensionProperties>& extensions, std::string_view name) {
    return std::ranges::any_of(extensions,
                               [&](const auto& extension) { return name == extension.extensionName.data(); });
}

std::size_t rank(const vk::raii::PhysicalDevice& device) {
    const vk::PhysicalDeviceType type = device.getProperties().deviceType;
    return static_cast<std::size_t>(std::ranges::find_if(kinds, [&](const auto& kind) { return kind.first == type; }) -
                                    kinds.begin());
}

bool contains_in_any_case(std::string_view text, std::string_view part) {
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    return !std::ranges::search(text, part, {}, lower, lower).empty();
}

VKAPI_ATTR VkBool32 VKAPI_CALL forward_message(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                               VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                               const VkDebugUtilsMessengerCallbackDataEXT* data, void* receiver) {
    (*static_cast<std::function<void(std::string_view)>*>(receiver))(data->pMessage);
    return VK_FALSE;
}

template <class Features> Features query_features(const vk::raii::PhysicalDevice& device) {
    return device.getFeatures2<vk::PhysicalDeviceFeatures2, Features>().template get<Features>();
}

std::vector<Ordering> orderings(const vk::raii::PhysicalDevice& device) {
    const auto extensions = device.enumerateDeviceExtensionProperties();
    std::vector<Ordering> found;
    if (has_extension(extensions, VK_EXT_RASTERIZATION_ORDER_ATTACHMENT_ACCESS_EXTENSION_NAME) &&
        query_features<vk::PhysicalDeviceRasterizationOrderAttachmentAccessFeaturesEXT>(device)
                .rasterizationOrderColorAttachmentAccess == VK_TRUE) {
        found.push_back(Ordering::raster_order);
    }
    if (device.getFeatures().fragmentStoresAndAtomics == VK_TRUE) {
        if (has_extension(extensions, VK_EXT_FRAGMENT_SHADER_INTERLOCK_EXTENSION_NAME) &&
            query_features<vk::PhysicalDeviceFragmentShaderInterlockFeaturesEXT>(device).fragmentShaderPixelInterlock ==
                VK_TRUE) {
            found.push_back(Ordering::interlock);
        }
        found.push_back(Ordering::barriers);
    }
    return found;
}

std::vector<CaptureRoute> capture_routes(const vk::raii::PhysicalDevice& device) {
    std::vector<CaptureRoute> found;
    if (has_extension(device.enumerateDeviceExtensionProperties(), VK_EXT_TRANSFORM_FEEDBACK_EXTENSION_NAME) &&
        query_features<vk::PhysicalDeviceTransformFeedbackFeaturesEXT>(device).transformFeedback == VK_TRUE) {
        found.push_back(CaptureRoute::feedback);
    }
    if (device.getFeatures().vertexPipelineStoresAndAtomics == VK_TRUE) {
        found.push_back(CaptureRoute::stores);
    }
    return found;
}

} // namespace

Instance::Instance(std::function<void(std::string_view)> on_validation_message)
    : on_validation_message_(std::move(on_validation_message)) {
    using Severity = vk::DebugUtilsMessageSeverityFlagBitsEXT;
    using Type = vk::DebugUtilsMessageTypeFlagBitsEXT;
    const vk::DebugUtilsMessengerCreateInfoEXT messenger{.messageSeverity = Severity::eWarning | Severity::eError,
                                                         .messageType = Type::eValidation | Type::ePerformance,
                                                         .pfnUserCallback = forward_message,
                                                         .pUserData = &on_validation_message_};
    const auto synchronisation = vk::ValidationFeatureEnableEXT::eSynchronizationValidation;
    const vk::ValidationFeaturesEXT validation{.enabledValidationFeatureCount = 1,
                                               .pEnabledValidationFeatures = &synchronisation};
    const vk::ApplicationInfo application{.pEngineName = "curvet", .apiVersion = VK_API_VERSION_1_2};
    vk::InstanceCreateInfo info{.pApplicationInfo = &application};
    std::vector<const char*> layers;
    std::vector<const char*> extensions;
    if (on_validation_message_) {
        layers = {"VK_LAYER_KHRONOS_validation"};
        extensions = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
        info.pNext = &validation;
    }
    try {
        const vk::raii::Context& context = context_.emplace();
        if (has_extension(context.enumerateInstanceExtensionProperties(),
                          VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME)) {
            extensions.push_back(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
            info.flags = vk::InstanceCreateFlagBits::eEnumeratePortabilityKHR;
        }
        instance_ = context.createInstance(info.setPEnabledLayerNames(layers).setPEnabledExtensionNames(extensions));
        if (on_validation_message_) {
            messenger_ = instance_.createDebugUtilsMessengerEXT(messenger);
        }
        devices_ = instance_.enumeratePhysicalDevices();
    } catch (const vk::LayerNotPresentError&) {
        throw DeviceError("the Vulkan validation layer is missing (Debian and Ubuntu: vulkan-validationlayers)");
    } catch (const std::runtime_error& error) {
        throw DeviceError(fmt::format("no Vulkan device ({}). {}", error.what(), install_advice));
    }
    if (devices_.empty()) {
        throw DeviceError(fmt::format("no Vulkan device. {}", install_advice));
    }
}

Instance::Instance(VkInstance borrowed)
    : context_(std::in_place), instance_(*context_, borrowed), devices_(instance_.enumeratePhysicalDevices()),
      borrowed_(true) {}

Instance::~Instance() {
    if (borrowed_) {
        static_cast<void>(instance_.release());
    }
}

const vk::raii::PhysicalDevice& Instance::choose(std::string_view wanted) const {
    const bool by_index = wanted.find_first_not_of("0123456789") == std::string_view::npos && wanted.size() <= 2;
    const vk::raii::PhysicalDevice* best = nullptr;
    std::vector<std::string> listing;
    for (std::size_t index = 0; index < devices_.size(); ++index) {
        const DeviceInfo info = describe(devices_[index]);
        listing.push_back(
            fmt::format("{}: {}{}{}", index, info.name, info.missing.empty() ? "" : ", lacks ", info.missing));
        const bool matches =
            wanted.empty() || (by_index ? wanted == std::to_string(index) : contains_in_any_case(info.name, wanted));
        if (matches && info.missing.empty() && (best == nullptr || rank(devices_[index]) < rank(*best))) {
            best = &devices_[index];
        }
    }
    if (best == nullptr) {
        throw DeviceError(
            wanted.empty() ? fmt::format("no usable Vulkan device ({}). {}", fmt::join(listing, "; "), install_advice)
                           : fmt::format("no usable device matches '{}' ({})", wanted, fmt::join(listing, "; ")));
    }
    return *best;
}

DeviceInfo describe(const vk::raii::PhysicalDevice& device) {
    const vk::PhysicalDeviceProperties properties = device.getProperties();
    DeviceInfo info{.name = properties.deviceName.data(),
                    .driver = "unknown",
                    .kind = std::string{kinds.at(rank(device)).second},
                    .vulkan_version = fmt::format("{}.{}", VK_API_VERSION_MAJOR(properties.apiVersion),
                                                  VK_API_VERSION_MINOR(properties.apiVersion))};
    if (properties.apiVersion < VK_API_VERSION_1_1) {
        info.missing = "Vulkan 1.1";
        return info;
    }
    if (properties.apiVersion >= VK_API_VERSION_1_2) {
        const auto driver = device.getProperties2<vk::PhysicalDeviceProperties2, vk::PhysicalDeviceDriverProperties>()
                                .get<vk::PhysicalDeviceDriverProperties>();
        info.driver = fmt::format("{} {}", driver.driverName.data(), driver.driverInfo.data());
    }
    const vk::PhysicalDeviceFeatures features = device.getFeatures();
    info.orderings = orderings(device);
    info.capture_routes = capture_routes(device);
    info.max_tessellation_level = properties.limits.maxTessellationGenerationLevel;
    const auto extensions = device.enumerateDeviceExtensionProperties();
    info.has_multi_draw = has_extension(extensions, VK_EXT_MULTI_DRAW_EXTENSION_NAME) &&
                          query_features<vk::PhysicalDeviceMultiDrawFeaturesEXT>(device).multiDraw == VK_TRUE;
    info.is_portability_subset = has_extension(extensions, portability_extension);
    if (features.tessellationShader == VK_FALSE || info.max_tessellation_level < 64) {
        info.missing = "tessellation shaders";
    } else if (!graphics_queue_family(device)) {
        info.missing = "a graphics queue";
    } else if (info.orderings.empty()) {
        info.missing = "fragment stores";
    }
    return info;
}

std::optional<std::uint32_t> graphics_queue_family(const vk::raii::PhysicalDevice& device) {
    const auto families = device.getQueueFamilyProperties();
    for (std::uint32_t family = 0; family < families.size(); ++family) {
        const vk::QueueFlags needed = vk::QueueFlagBits::eGraphics | vk::QueueFlagBits::eCompute;
        if ((families[family].queueFlags & needed) == needed) {
            return family;
        }
    }
    return {};
}

} // namespace curvet::gpu

std::vector<curvet::DeviceInfo> curvet::list_devices() {
    const gpu::Instance instance;
    std::vector<DeviceInfo> devices;
    for (const vk::raii::PhysicalDevice& device : instance.devices()) {
        devices.push_back(gpu::describe(device));
    }
    return devices;
}
