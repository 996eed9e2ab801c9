#include "curvet/gpu/embedded.hpp"

#include "curvet/gpu/device_scene.hpp"
#include "curvet/gpu/features.hpp"

#include <vulkan/vulkan_format_traits.hpp>

namespace curvet {
namespace {

using gpu::with_device_errors;

/// An application's command buffer, which stays its own.
struct BorrowedCommands {
    BorrowedCommands(const gpu::Device& device, VkCommandBuffer handle) : commands(device.handle(), handle, {}) {}
    BorrowedCommands(const BorrowedCommands&) = delete;
    BorrowedCommands(BorrowedCommands&&) = delete;
    BorrowedCommands& operator=(const BorrowedCommands&) = delete;
    BorrowedCommands& operator=(BorrowedCommands&&) = delete;
    ~BorrowedCommands() { static_cast<void>(commands.release()); }

    gpu::Commands commands;
};

/// Such an image encodes what is written to it, so it must be given linear light.
bool is_srgb(vk::Format format) { return std::string_view{vk::componentNumericFormat(format, 0)} == "SRGB"; }

} // namespace

struct DeviceRequirements::State {
    State(const DeviceInfo& info, std::optional<Ordering> ordering)
        : features(info, gpu::choose_ordering(info, ordering), {}) {}

    gpu::Features features;
};

DeviceRequirements::DeviceRequirements(VkInstance instance, VkPhysicalDevice device, std::optional<Ordering> ordering)
    : state_(with_device_errors(
          [&] { return std::make_shared<State>(gpu::describe(gpu::Instance{instance}.wrap(device)), ordering); })) {}

std::span<const char* const> DeviceRequirements::extensions() const { return state_->features.extensions(); }

void DeviceRequirements::enable(VkPhysicalDeviceFeatures& features) const {
    features.tessellationShader |= state_->features.core().tessellationShader;
    features.fragmentStoresAndAtomics |= state_->features.core().fragmentStoresAndAtomics;
}

void* DeviceRequirements::chain(void* rest) { return state_->features.chain(rest); }

struct EmbeddedRenderer::State {
    explicit State(const HostDevice& host)
        : device(host.instance, host.physical_device, host.device, host.ordering),
          engine(device, host.frames_in_flight, host.shaders, false) {}

    gpu::Device device;
    gpu::Engine engine;
};

EmbeddedRenderer::EmbeddedRenderer(const HostDevice& host) {
    if (host.instance == VK_NULL_HANDLE || host.physical_device == VK_NULL_HANDLE || host.device == VK_NULL_HANDLE ||
        host.frames_in_flight == 0) {
        throw InputError("a host needs an instance, a physical device, a device and at least one frame in flight");
    }
    state_ = with_device_errors([&] { return std::make_shared<State>(host); });
}

const DeviceInfo& EmbeddedRenderer::device() const { return state_->device.info(); }

void EmbeddedRenderer::begin_frame() {
    with_device_errors([&] { state_->engine.begin_frame(); });
}

struct EmbeddedDrawing::State {
    State(std::shared_ptr<EmbeddedRenderer::State> owner, const Scene& values)
        : renderer(std::move(owner)), scene(renderer->engine, values) {}

    std::shared_ptr<EmbeddedRenderer::State> renderer;
    gpu::DeviceScene scene;
};

EmbeddedDrawing::EmbeddedDrawing(EmbeddedRenderer& renderer, const Scene& scene)
    : state_(std::make_shared<State>(renderer.state_, scene)) {}

void EmbeddedDrawing::record(VkCommandBuffer commands, const TargetImage& target, const Viewport& viewport) {
    check(viewport);
    if (commands == VK_NULL_HANDLE || target.view == VK_NULL_HANDLE || target.format == VK_FORMAT_UNDEFINED) {
        throw InputError("recording needs a command buffer, and the target's view and format");
    }
    gpu::Engine& engine = state_->renderer->engine;
    gpu::ColorTarget image{.view = vk::ImageView{target.view},
                           .area = {.max = viewport.size},
                           .use = {.format = static_cast<vk::Format>(target.format),
                                   .before = static_cast<vk::ImageLayout>(target.layout_before),
                                   .after = static_cast<vk::ImageLayout>(target.layout_after)}};
    const auto output = target.layout_before == VK_IMAGE_LAYOUT_UNDEFINED ? gpu::Output::replace : gpu::Output::over;
    const int copy = is_srgb(image.use.format) ? gpu::op_to_linear : gpu::op_copy;
    const BorrowedCommands borrowed{engine.recorder.device(), commands};
    state_->scene.begin_picture();
    for_each_tile(viewport, max_tile_side, [&](const Viewport& tile, glm::ivec2 corner) {
        const auto hand_over = [&](const gpu::Layer& layer) {
            engine.add_background(layer, state_->scene.scene().background);
            const gpu::Rect area = layer.area.moved(corner);
            engine.layers.apply({.kind = copy, .inputs = {gpu::Layer{layer.surface, area}}}, image, area, output);
        };
        with_device_errors([&] { state_->scene.record(borrowed.commands, tile, hand_over); });
        image.use.before = image.use.after;
    });
}

void EmbeddedDrawing::update(std::size_t shape) {
    with_device_errors([&] { state_->scene.update(shape); });
}

const DrawingStatistics& EmbeddedDrawing::statistics() const { return state_->scene.statistics(); }

} // namespace curvet
