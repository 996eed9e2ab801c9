// curvet inside a plain GLFW and Vulkan application. With a number, it closes after that many frames.
#include <curvet/curves/catmull_rom.hpp>
#include <curvet/gpu/embedded.hpp>

#include <vulkan/vulkan_raii.hpp>

#include <GLFW/glfw3.h>

#include <algorithm>
#include <iostream>
#include <string>

namespace {

constexpr std::uint32_t frames_in_flight = 2;
constexpr std::uint64_t forever = UINT64_MAX;

vk::raii::Instance create_instance(const vk::raii::Context& context) {
    std::uint32_t count = 0;
    const char* const* extensions = glfwGetRequiredInstanceExtensions(&count);
    const auto application = vk::ApplicationInfo{}.setApiVersion(VK_API_VERSION_1_2);
    return context.createInstance({{}, &application, 0, nullptr, count, extensions});
}

vk::raii::SurfaceKHR create_surface(const vk::raii::Instance& instance, GLFWwindow* window) {
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    if (glfwCreateWindowSurface(*instance, window, nullptr, &surface) != VK_SUCCESS) {
        throw std::runtime_error("Vulkan cannot draw in the window");
    }
    return {instance, surface};
}

std::uint32_t queue_family(const vk::raii::PhysicalDevice& physical, const vk::raii::SurfaceKHR& surface) {
    const vk::QueueFlags needed = vk::QueueFlagBits::eGraphics | vk::QueueFlagBits::eCompute;
    const auto families = physical.getQueueFamilyProperties();
    for (std::uint32_t family = 0; family < families.size(); ++family) {
        if ((families[family].queueFlags & needed) == needed && physical.getSurfaceSupportKHR(family, *surface) != 0) {
            return family;
        }
    }
    throw std::runtime_error("no queue can both draw and present");
}

/// The application adds what curvet needs to what it needs itself.
vk::raii::Device create_device(const vk::raii::Instance& instance, const vk::raii::PhysicalDevice& physical,
                               std::uint32_t family) {
    curvet::DeviceRequirements needs{*instance, *physical};
    std::vector<const char*> extensions{needs.extensions().begin(), needs.extensions().end()};
    extensions.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
    vk::PhysicalDeviceFeatures features;
    needs.enable(features);
    const float priority = 1;
    const vk::DeviceQueueCreateInfo queue{{}, family, 1, &priority};
    return physical.createDevice(vk::DeviceCreateInfo{{}, queue, {}, extensions, &features}.setPNext(needs.chain()));
}

struct Swapchain {
    void create(const vk::raii::PhysicalDevice& physical, const vk::raii::Device& device,
                const vk::raii::SurfaceKHR& surface, glm::ivec2 window_size) {
        device.waitIdle();
        views.clear();
        drawn.clear();
        const vk::SurfaceCapabilitiesKHR limits = physical.getSurfaceCapabilitiesKHR(*surface);
        const vk::SurfaceFormatKHR chosen = physical.getSurfaceFormatsKHR(*surface).front();
        format = chosen.format;
        const glm::uvec2 extent =
            glm::clamp(glm::uvec2{window_size}, {limits.minImageExtent.width, limits.minImageExtent.height},
                       {limits.maxImageExtent.width, limits.maxImageExtent.height});
        size = extent;
        handle = device.createSwapchainKHR(vk::SwapchainCreateInfoKHR{{},
                                                                      *surface,
                                                                      limits.minImageCount,
                                                                      format,
                                                                      chosen.colorSpace,
                                                                      {extent.x, extent.y},
                                                                      1,
                                                                      vk::ImageUsageFlagBits::eColorAttachment}
                                               .setPreTransform(limits.currentTransform)
                                               .setPresentMode(vk::PresentModeKHR::eFifo)
                                               .setOldSwapchain(*handle));
        for (const auto image : handle.getImages()) {
            views.push_back(device.createImageView(
                {{}, image, vk::ImageViewType::e2D, format, {}, {vk::ImageAspectFlagBits::eColor, 0, 1, 0, 1}}));
            drawn.push_back(device.createSemaphore({}));
        }
    }

    glm::ivec2 size{0};
    vk::Format format{};
    vk::raii::SwapchainKHR handle{nullptr};
    std::vector<vk::raii::ImageView> views;
    std::vector<vk::raii::Semaphore> drawn;
};

curvet::Shape swaying_road(double seconds) {
    const std::vector<curvet::Vec3> waypoints{
        {100, 480, 0}, {260, 300 + 180 * std::sin(seconds), 0}, {520, 420, 0}, {700, 120, 0}};
    return {.subpaths = {curvet::catmull_rom(waypoints)},
            .stroke = {.width = 28, .cap = curvet::Cap::round},
            .color = curvet::Color{0.12F, 0.4F, 0.96F}};
}

void run(GLFWwindow* window, std::uint64_t frame_count) {
    const vk::raii::Context context;
    const vk::raii::Instance instance = create_instance(context);
    const vk::raii::SurfaceKHR surface = create_surface(instance, window);
    const vk::raii::PhysicalDevice physical = instance.enumeratePhysicalDevices().at(0);
    const std::uint32_t family = queue_family(physical, surface);
    const vk::raii::Device device = create_device(instance, physical, family);
    const vk::raii::Queue queue = device.getQueue(family, 0);
    const auto pool = device.createCommandPool({vk::CommandPoolCreateFlagBits::eResetCommandBuffer, family});
    const auto buffers = device.allocateCommandBuffers({*pool, vk::CommandBufferLevel::ePrimary, frames_in_flight});
    std::vector<vk::raii::Fence> finished;
    std::vector<vk::raii::Semaphore> acquired;
    for (std::uint32_t i = 0; i < frames_in_flight; ++i) {
        finished.push_back(device.createFence({vk::FenceCreateFlagBits::eSignaled}));
        acquired.push_back(device.createSemaphore({}));
    }
    Swapchain swapchain;

    curvet::Scene scene{.size = {800, 600}, .background = curvet::white, .shapes = {swaying_road(0)}};
    scene.fill(curvet::rectangle({{640, 60}, {760, 180}}), {.color = {1, 0.8F, 0, 0.7F}});
    curvet::EmbeddedRenderer renderer{{*instance, *physical, *device, frames_in_flight}};
    curvet::EmbeddedDrawing drawing{renderer, scene};

    for (std::uint64_t frame = 0; frame < frame_count && glfwWindowShouldClose(window) == GLFW_FALSE;) {
        glfwPollEvents();
        glm::ivec2 size;
        glfwGetFramebufferSize(window, &size.x, &size.y);
        if (size.x == 0 || size.y == 0) {
            glfwWaitEvents();
            continue;
        }
        if (size != swapchain.size) {
            swapchain.create(physical, device, surface, size);
        }
        const std::size_t slot = frame % frames_in_flight;
        const vk::raii::CommandBuffer& commands = buffers[slot];
        try {
            static_cast<void>(device.waitForFences(*finished[slot], VK_TRUE, forever));
            const std::uint32_t image = swapchain.handle.acquireNextImage(forever, *acquired[slot]).second;
            device.resetFences(*finished[slot]);
            ++frame;

            renderer.begin_frame();
            scene.shapes.front() = swaying_road(glfwGetTime());
            drawing.update(0);
            commands.begin({vk::CommandBufferUsageFlagBits::eOneTimeSubmit});
            drawing.record(*commands,
                           {.view = *swapchain.views[image],
                            .format = static_cast<VkFormat>(swapchain.format),
                            .layout_after = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR},
                           curvet::viewport_of(scene, {.width = swapchain.size.x, .height = swapchain.size.y}));
            commands.end();

            const vk::PipelineStageFlags stage = vk::PipelineStageFlagBits::eColorAttachmentOutput;
            queue.submit(vk::SubmitInfo{*acquired[slot], stage, *commands, *swapchain.drawn[image]}, *finished[slot]);
            static_cast<void>(queue.presentKHR({*swapchain.drawn[image], *swapchain.handle, image}));
        } catch (const vk::OutOfDateKHRError&) {
            swapchain.size = {0, 0};
        }
    }
    device.waitIdle();
}

} // namespace

int main(int count, char** arguments) {
    glfwInit();
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    GLFWwindow* window = glfwCreateWindow(800, 600, "curvet, embedded", nullptr, nullptr);
    int status = 0;
    try {
        if (window == nullptr) {
            throw std::runtime_error("cannot open a window");
        }
        run(window, count > 1 ? std::stoull(arguments[1]) : forever);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        status = 1;
    }
    glfwTerminate();
    return status;
}
