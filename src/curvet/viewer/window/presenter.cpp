#include "curvet/viewer/window/presenter.hpp"

#include "curvet/gpu/buffer.hpp"
#include "curvet/gpu/surface.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_vulkan.h>

#include <algorithm>

namespace curvet::viewer {
namespace {

using Layout = vk::ImageLayout;
using gpu::with_device_errors;

constexpr vk::ImageSubresourceRange whole_image{vk::ImageAspectFlagBits::eColor, 0, 1, 0, 1};

vk::raii::Instance create_instance(const vk::raii::Context& context) {
    std::uint32_t count = 0;
    const char* const* extensions = glfwGetRequiredInstanceExtensions(&count);
    if (extensions == nullptr) {
        static_cast<void>(list_devices()); // With no driver at all, this says what to install.
        throw DeviceError("no Vulkan driver can draw in a window; `curvet render` draws to a PNG file without one");
    }
    const vk::ApplicationInfo application{.pEngineName = "curvet", .apiVersion = VK_API_VERSION_1_2};
    return context.createInstance(
        {.pApplicationInfo = &application, .enabledExtensionCount = count, .ppEnabledExtensionNames = extensions});
}

vk::raii::SurfaceKHR create_surface(const vk::raii::Instance& instance, const Window& window) {
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    if (glfwCreateWindowSurface(*instance, window.handle(), nullptr, &surface) != VK_SUCCESS) {
        throw DeviceError("Vulkan cannot draw in the window");
    }
    return {instance, surface};
}

/// Dear ImGui's colours are right only in a format that does not encode them.
vk::SurfaceFormatKHR choose_format(const vk::raii::PhysicalDevice& physical, vk::SurfaceKHR surface,
                                   std::uint32_t family) {
    if (physical.getSurfaceSupportKHR(family, surface) == VK_TRUE) {
        for (const vk::SurfaceFormatKHR& each : physical.getSurfaceFormatsKHR(surface)) {
            if (each.format == vk::Format::eB8G8R8A8Unorm || each.format == vk::Format::eR8G8B8A8Unorm) {
                return each;
            }
        }
    }
    throw DeviceError(gpu::describe(physical).name + " cannot draw on this display; choose another with --device");
}

vk::raii::Device create_device(vk::Instance instance, const vk::raii::PhysicalDevice& physical, std::uint32_t family,
                               std::optional<Ordering> ordering) {
    DeviceRequirements needs{instance, *physical, ordering};
    std::vector<const char*> extensions{needs.extensions().begin(), needs.extensions().end()};
    extensions.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
    vk::PhysicalDeviceFeatures features;
    needs.enable(features);
    const float priority = 1;
    const vk::DeviceQueueCreateInfo queue{.queueFamilyIndex = family, .queueCount = 1, .pQueuePriorities = &priority};
    vk::DeviceCreateInfo create{
        .pNext = needs.chain(), .queueCreateInfoCount = 1, .pQueueCreateInfos = &queue, .pEnabledFeatures = &features};
    return physical.createDevice(create.setPEnabledExtensionNames(extensions));
}

vk::raii::RenderPass create_interface_pass(const vk::raii::Device& device, vk::Format format) {
    const vk::AttachmentDescription attachment{.format = format,
                                               .stencilLoadOp = vk::AttachmentLoadOp::eDontCare,
                                               .stencilStoreOp = vk::AttachmentStoreOp::eDontCare,
                                               .initialLayout = Layout::eColorAttachmentOptimal,
                                               .finalLayout = Layout::eColorAttachmentOptimal};
    const vk::AttachmentReference color{.layout = Layout::eColorAttachmentOptimal};
    const vk::SubpassDescription subpass{.colorAttachmentCount = 1, .pColorAttachments = &color};
    return device.createRenderPass(
        {.attachmentCount = 1, .pAttachments = &attachment, .subpassCount = 1, .pSubpasses = &subpass});
}

} // namespace

class Presenter::State {
public:
    State(const Window& window, const DeviceOptions& options)
        : instance_(create_instance(context_)), surface_(create_surface(instance_, window)),
          physical_(instance_, *gpu::Instance{*instance_}.choose(options.device)),
          family_(gpu::graphics_queue_family(physical_).value_or(0)),
          format_(choose_format(physical_, *surface_, family_)), ordering_(options.ordering),
          device_(create_device(*instance_, physical_, family_, ordering_)), queue_(device_.getQueue(family_, 0)),
          pool_(device_.createCommandPool({.queueFamilyIndex = family_})),
          commands_(
              std::move(device_.allocateCommandBuffers({.commandPool = *pool_, .commandBufferCount = 1}).front())),
          pass_(create_interface_pass(device_, format_.format)), acquired_(device_.createSemaphore({})) {}
    State(const State&) = delete;
    State& operator=(const State&) = delete;

    ~State() {
        static_cast<void>(device_.getDispatcher()->vkDeviceWaitIdle(*device_));
        if (*descriptors_) {
            ImGui_ImplVulkan_Shutdown();
        }
    }

    [[nodiscard]] HostDevice host() const { return {*instance_, *physical_, *device_, 1, ordering_}; }

    /// The back end can replace its fonts only by starting again.
    void upload_fonts() {
        if (*descriptors_) {
            ImGui_ImplVulkan_Shutdown();
        }
        const vk::DescriptorPoolSize size{vk::DescriptorType::eCombinedImageSampler, 1};
        descriptors_ = device_.createDescriptorPool({.flags = vk::DescriptorPoolCreateFlagBits::eFreeDescriptorSet,
                                                     .maxSets = 1,
                                                     .poolSizeCount = 1,
                                                     .pPoolSizes = &size});
        ImGui_ImplVulkan_InitInfo info{.Instance = *instance_,
                                       .PhysicalDevice = *physical_,
                                       .Device = *device_,
                                       .QueueFamily = family_,
                                       .Queue = *queue_,
                                       .PipelineCache = VK_NULL_HANDLE,
                                       .DescriptorPool = *descriptors_,
                                       .Subpass = 0,
                                       .MinImageCount = 2,
                                       .ImageCount = 2,
                                       .MSAASamples = VK_SAMPLE_COUNT_1_BIT,
                                       .Allocator = nullptr,
                                       .CheckVkResultFn = nullptr};
        ImGui_ImplVulkan_Init(&info, *pass_);
        begin();
        ImGui_ImplVulkan_CreateFontsTexture(*commands_);
        submit({});
        ImGui_ImplVulkan_DestroyFontUploadObjects();
    }

    bool draw(glm::ivec2 size, const Record& record, Image* screenshot) {
        const std::optional<std::uint32_t> index = acquire(size);
        if (!index) {
            return false;
        }
        const Target& target = targets_[*index];
        std::exception_ptr failure;
        try {
            begin_on_white(target);
            record(*commands_,
                   {*target.view, static_cast<VkFormat>(format_.format), VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL});
        } catch (const InputError&) {
            failure = std::current_exception();
            begin_on_white(target);
        }
        gpu::full_barrier(commands_);
        commands_.beginRenderPass(
            {.renderPass = *pass_, .framebuffer = *target.framebuffer, .renderArea = {.extent = gpu::to_extent(size)}},
            {});
        ImGui_ImplVulkan_RenderDrawData(ImGui::GetDrawData(), *commands_);
        commands_.endRenderPass();
        finish(target, screenshot);
        try {
            static_cast<void>(queue_.presentKHR(vk::PresentInfoKHR{}
                                                    .setWaitSemaphores(*target.drawn)
                                                    .setSwapchains(*swapchain_)
                                                    .setImageIndices(*index)));
        } catch (const vk::OutOfDateKHRError&) {
            size_ = {0, 0};
        }
        if (failure) {
            std::rethrow_exception(failure);
        }
        return true;
    }

private:
    struct Target {
        vk::Image image;
        vk::raii::ImageView view;
        vk::raii::Framebuffer framebuffer;
        vk::raii::Semaphore drawn;
    };

    void begin() {
        pool_.reset();
        commands_.begin({.flags = vk::CommandBufferUsageFlagBits::eOneTimeSubmit});
    }

    void submit(vk::SubmitInfo info) {
        commands_.end();
        queue_.submit(info.setCommandBuffers(*commands_));
        queue_.waitIdle();
    }

    void begin_on_white(const Target& target) {
        begin();
        gpu::change_layout(commands_, target.image, Layout::eUndefined, Layout::eTransferDstOptimal);
        commands_.clearColorImage(target.image, Layout::eTransferDstOptimal,
                                  vk::ClearColorValue{std::array{1.0F, 1.0F, 1.0F, 1.0F}}, whole_image);
        gpu::change_layout(commands_, target.image, Layout::eTransferDstOptimal, Layout::eColorAttachmentOptimal);
    }

    void finish(const Target& target, Image* screenshot) {
        const vk::PipelineStageFlags stage = vk::PipelineStageFlagBits::eAllCommands;
        const auto info = vk::SubmitInfo{}
                              .setWaitSemaphores(*acquired_)
                              .setWaitDstStageMask(stage)
                              .setSignalSemaphores(*target.drawn);
        if (screenshot == nullptr) {
            gpu::change_layout(commands_, target.image, Layout::eColorAttachmentOptimal, Layout::ePresentSrcKHR);
            submit(info);
            return;
        }
        *screenshot = Image{size_};
        const gpu::Device device{*instance_, *physical_, *device_, ordering_};
        const gpu::Buffer pixels{device, screenshot->pixels().size_bytes(), vk::BufferUsageFlagBits::eTransferDst,
                                 gpu::Residence::host};
        const vk::Extent2D extent = gpu::to_extent(size_);
        gpu::change_layout(commands_, target.image, Layout::eColorAttachmentOptimal, Layout::eTransferSrcOptimal);
        commands_.copyImageToBuffer(target.image, Layout::eTransferSrcOptimal, pixels.handle(),
                                    vk::BufferImageCopy{.imageSubresource = {vk::ImageAspectFlagBits::eColor, 0, 0, 1},
                                                        .imageExtent = {extent.width, extent.height, 1}});
        gpu::change_layout(commands_, target.image, Layout::eTransferSrcOptimal, Layout::ePresentSrcKHR);
        gpu::full_barrier(commands_);
        submit(info);
        const bool blue_first = format_.format == vk::Format::eB8G8R8A8Unorm;
        std::ranges::transform(pixels.mapped<Rgba8>(), &screenshot->at(0, 0), [&](Rgba8 pixel) {
            return blue_first ? Rgba8{pixel.b, pixel.g, pixel.r, 255} : Rgba8{pixel.r, pixel.g, pixel.b, 255};
        });
    }

    std::optional<std::uint32_t> acquire(glm::ivec2 size) {
        try {
            if (size == size_ || create_swapchain(size)) {
                return swapchain_.acquireNextImage(UINT64_MAX, *acquired_).second;
            }
        } catch (const vk::OutOfDateKHRError&) {
            size_ = {0, 0};
        }
        return {};
    }

    bool create_swapchain(glm::ivec2 size) {
        using Usage = vk::ImageUsageFlagBits;
        const vk::SurfaceCapabilitiesKHR limits = physical_.getSurfaceCapabilitiesKHR(*surface_);
        const vk::Extent2D extent = gpu::to_extent(size);
        if (limits.currentExtent.width != UINT32_MAX && limits.currentExtent != extent) {
            return false;
        }
        device_.waitIdle();
        targets_.clear();
        swapchain_ = device_.createSwapchainKHR(
            {.surface = *surface_,
             .minImageCount = limits.minImageCount,
             .imageFormat = format_.format,
             .imageColorSpace = format_.colorSpace,
             .imageExtent = extent,
             .imageArrayLayers = 1,
             .imageUsage = Usage::eColorAttachment | Usage::eTransferDst | Usage::eTransferSrc,
             .preTransform = limits.currentTransform,
             .presentMode = vk::PresentModeKHR::eFifo,
             .oldSwapchain = *swapchain_});
        for (const vk::Image image : swapchain_.getImages()) {
            vk::raii::ImageView view = device_.createImageView({.image = image,
                                                                .viewType = vk::ImageViewType::e2D,
                                                                .format = format_.format,
                                                                .subresourceRange = whole_image});
            vk::raii::Framebuffer framebuffer = device_.createFramebuffer(vk::FramebufferCreateInfo{
                .renderPass = *pass_, .width = extent.width, .height = extent.height, .layers = 1}
                                                                              .setAttachments(*view));
            targets_.push_back({image, std::move(view), std::move(framebuffer), device_.createSemaphore({})});
        }
        size_ = size;
        return true;
    }

    vk::raii::Context context_;
    vk::raii::Instance instance_;
    vk::raii::SurfaceKHR surface_;
    vk::raii::PhysicalDevice physical_;
    std::uint32_t family_;
    vk::SurfaceFormatKHR format_;
    std::optional<Ordering> ordering_;
    vk::raii::Device device_;
    vk::raii::Queue queue_;
    vk::raii::CommandPool pool_;
    vk::raii::CommandBuffer commands_;
    vk::raii::RenderPass pass_;
    vk::raii::Semaphore acquired_;
    vk::raii::DescriptorPool descriptors_{nullptr};
    vk::raii::SwapchainKHR swapchain_{nullptr};
    std::vector<Target> targets_;
    glm::ivec2 size_{0};
};

Presenter::Presenter(const Window& window, const DeviceOptions& options)
    : state_(with_device_errors([&] { return std::make_unique<State>(window, options); })) {}

Presenter::~Presenter() = default;

HostDevice Presenter::host() const { return state_->host(); }

void Presenter::upload_fonts() {
    with_device_errors([&] { state_->upload_fonts(); });
}

bool Presenter::draw(glm::ivec2 size, const Record& record, Image* screenshot) {
    return with_device_errors([&] { return state_->draw(size, record, screenshot); });
}

} // namespace curvet::viewer
