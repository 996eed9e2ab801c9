#include "curvet/gpu/embedded.hpp"

#include "curvet/gpu/buffer.hpp"
#include "curvet/gpu/surface.hpp"
#include "curvet/validate/picture_errors.hpp"
#include "support/pictures.hpp"
#include "support/random_art.hpp"

#include <deque>

namespace curvet::test {
namespace {

constexpr glm::ivec2 size{128, 128};
constexpr std::size_t frames_in_flight = 3;

/// An application with its own device, which has only the features that curvet asks for.
struct Host {
    explicit Host(std::optional<Ordering> wanted = {}) : ordering(wanted) {
        DeviceRequirements needs{*instance.handle(), *physical, ordering};
        vk::PhysicalDeviceFeatures features;
        needs.enable(features);
        const float priority = 1;
        const vk::DeviceQueueCreateInfo queues{
            .queueFamilyIndex = family, .queueCount = 1, .pQueuePriorities = &priority};
        device = physical.createDevice({.pNext = needs.chain(),
                                        .queueCreateInfoCount = 1,
                                        .pQueueCreateInfos = &queues,
                                        .enabledExtensionCount = static_cast<std::uint32_t>(needs.extensions().size()),
                                        .ppEnabledExtensionNames = needs.extensions().data(),
                                        .pEnabledFeatures = &features});
        pool = device.createCommandPool({.queueFamilyIndex = family});
    }

    [[nodiscard]] HostDevice handles() const {
        return {*instance.handle(), *physical, *device, frames_in_flight, ordering};
    }

    std::optional<Ordering> ordering;
    gpu::Instance instance{validated().on_validation_message};
    vk::raii::PhysicalDevice physical = instance.choose("");
    std::uint32_t family = gpu::graphics_queue_family(physical).value_or(0);
    vk::raii::Device device{nullptr};
    vk::raii::CommandPool pool{nullptr};
};

/// One frame of the application, which it reads back.
class HostFrame {
public:
    HostFrame(const Host& host, vk::Format format)
        : host_(&host), memories_(*host.instance.handle(), *host.physical, *host.device, host.ordering),
          format_(format), image_(host.device.createImage({.imageType = vk::ImageType::e2D,
                                                           .format = format,
                                                           .extent = {size.x, size.y, 1},
                                                           .mipLevels = 1,
                                                           .arrayLayers = 1,
                                                           .usage = vk::ImageUsageFlagBits::eColorAttachment |
                                                                    vk::ImageUsageFlagBits::eTransferSrc})),
          memory_(memories_.allocate(image_.getMemoryRequirements(), {}, {})),
          pixels_(memories_, sizeof(Rgba8) * size.x * size.y, vk::BufferUsageFlagBits::eTransferDst,
                  gpu::Residence::host),
          commands_(
              std::move(host.device.allocateCommandBuffers({.commandPool = *host.pool, .commandBufferCount = 1})[0])),
          done_(host.device.createFence({})) {
        image_.bindMemory(*memory_, 0);
        view_ = host.device.createImageView({.image = *image_,
                                             .viewType = vk::ImageViewType::e2D,
                                             .format = format,
                                             .subresourceRange = {vk::ImageAspectFlagBits::eColor, 0, 1, 0, 1}});
        commands_.begin({});
    }

    /// Each drawing goes over the earlier ones.
    void draw(EmbeddedDrawing& drawing) {
        constexpr VkImageLayout readable = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
        drawing.record(*commands_, {*view_, static_cast<VkFormat>(format_), std::exchange(layout_, readable), readable},
                       {size});
    }

    void submit() {
        commands_.copyImageToBuffer(*image_, vk::ImageLayout::eTransferSrcOptimal, pixels_.handle(),
                                    vk::BufferImageCopy{.imageSubresource = {vk::ImageAspectFlagBits::eColor, 0, 0, 1},
                                                        .imageExtent = {size.x, size.y, 1}});
        gpu::full_barrier(commands_);
        commands_.end();
        host_->device.getQueue(host_->family, 0).submit(vk::SubmitInfo{}.setCommandBuffers(*commands_), *done_);
    }

    [[nodiscard]] Image wait() const {
        EXPECT_EQ(host_->device.waitForFences(*done_, VK_TRUE, UINT64_MAX), vk::Result::eSuccess);
        Image picture{size};
        std::ranges::transform(pixels_.mapped<Rgba8>(), &picture.at(0, 0), [&](Rgba8 pixel) {
            const bool reversed = format_ == vk::Format::eB8G8R8A8Srgb;
            return unpremultiplied(reversed ? Rgba8{pixel.b, pixel.g, pixel.r, pixel.a} : pixel);
        });
        return picture;
    }

private:
    const Host* host_;
    gpu::Device memories_;
    vk::Format format_;
    VkImageLayout layout_ = VK_IMAGE_LAYOUT_UNDEFINED;
    vk::raii::Image image_;
    vk::raii::DeviceMemory memory_;
    vk::raii::ImageView view_{nullptr};
    gpu::Buffer pixels_;
    vk::raii::CommandBuffer commands_;
    vk::raii::Fence done_;
};

TEST(Embedded, KeepsFramesInFlightApartWhileASceneIsEdited) {
    const std::vector<Ordering> orderings = validated_renderer().device().orderings;
    for (const Ordering ordering : orderings) {
        Renderer plain = validated_renderer({.device = {.ordering = ordering}});
        const Host host{ordering};
        EmbeddedRenderer renderer{host.handles()};
        Scene scene = random_art(5);
        std::optional<EmbeddedDrawing> drawing;
        std::deque<std::pair<HostFrame, Image>> frames;
        const auto finish_oldest = [&] {
            EXPECT_LE(compare(frames.front().first.wait(), frames.front().second).worst, 0.005);
            frames.pop_front();
        };
        for (std::uint32_t number = 0; number < 16; ++number) {
            if (frames.size() == frames_in_flight) {
                finish_oldest();
            }
            renderer.begin_frame();
            if (number % 5 == 0) {
                scene = random_art(number);
                drawing.emplace(renderer, scene);
            } else if (drawing) {
                scene.shapes.back() = random_art(100 + number).shapes.front();
                drawing->update(scene.shapes.size() - 1);
            }
            HostFrame& frame =
                frames
                    .emplace_back(std::piecewise_construct, std::forward_as_tuple(host, vk::Format::eR8G8B8A8Unorm),
                                  std::tuple{plain.render(scene)})
                    .first;
            if (drawing) {
                frame.draw(*drawing);
            }
            frame.submit();
        }
        while (!frames.empty()) {
            finish_oldest();
        }
    }
}

TEST(Embedded, DrawsOverAnImageInAnSrgbFormat) {
    const Host host;
    EmbeddedRenderer renderer{host.handles()};
    const Scene back{.size = size, .background = {0.2F, 0.4F, 0.6F}};
    Scene front{.size = size};
    front.fill(rectangle({{10, 10}, {50, 50}}), {.color = {0.8F, 0.4F, 0}});
    HostFrame frame{host, vk::Format::eB8G8R8A8Srgb};
    renderer.begin_frame();
    for (const Scene* scene : std::array<const Scene*, 2>{&back, &front}) {
        EmbeddedDrawing drawing{renderer, *scene};
        frame.draw(drawing);
    }
    frame.submit();
    const Image picture = frame.wait();
    EXPECT_LE(pixel_error(picture.at(5, 5), {51, 102, 153, 255}), 0.005);
    EXPECT_LE(pixel_error(picture.at(20, 20), {204, 102, 0, 255}), 0.005);
}

TEST(Embedded, RefusesMissingHandles) {
    EXPECT_THROW(EmbeddedRenderer{HostDevice{}}, InputError);
    const Host host;
    EmbeddedRenderer renderer{host.handles()};
    const Scene scene{.size = size};
    EXPECT_THROW(EmbeddedDrawing(renderer, scene).record(VK_NULL_HANDLE, {}, {size}), InputError);
}

} // namespace
} // namespace curvet::test
