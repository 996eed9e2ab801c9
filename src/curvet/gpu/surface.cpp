#include "curvet/gpu/surface.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

namespace curvet::gpu {
namespace {

using Aspect = vk::ImageAspectFlagBits;
using Usage = vk::ImageUsageFlagBits;

constexpr vk::ImageLayout general = vk::ImageLayout::eGeneral;
constexpr vk::ImageLayout undefined = vk::ImageLayout::eUndefined;
constexpr vk::ImageLayout readable = vk::ImageLayout::eTransferSrcOptimal;
constexpr vk::ImageLayout writable = vk::ImageLayout::eTransferDstOptimal;

vk::ImageAspectFlags aspect_of(SurfaceKind kind) {
    return kind == SurfaceKind::depth || kind == SurfaceKind::depth_samples ? Aspect::eDepth : Aspect::eColor;
}

vk::ImageSubresourceRange whole(vk::ImageAspectFlags aspect) { return {aspect, 0, 1, 0, VK_REMAINING_ARRAY_LAYERS}; }

vk::ImageUsageFlags usage_of(SurfaceKind kind, Ordering ordering) {
    // Raster order works on attachments. The other orderings use the same images as storage.
    const vk::ImageUsageFlags for_strokes = ordering == Ordering::raster_order
                                                ? Usage::eColorAttachment | Usage::eInputAttachment
                                                : Usage::eStorage | Usage::eTransferDst;
    const vk::ImageUsageFlags for_layers = Usage::eColorAttachment | Usage::eSampled | Usage::eTransferDst;
    switch (kind) {
    case SurfaceKind::color:
        return for_strokes | for_layers | Usage::eTransferSrc;
    case SurfaceKind::filter:
        return for_layers;
    case SurfaceKind::state:
        return for_strokes;
    case SurfaceKind::color_samples:
        return Usage::eColorAttachment;
    default:
        return Usage::eDepthStencilAttachment;
    }
}

vk::BufferImageCopy top_left(glm::ivec2 size, std::size_t buffer_offset) {
    return {.bufferOffset = buffer_offset,
            .imageSubresource = {Aspect::eColor, 0, 0, 1},
            .imageExtent = {to_extent(size).width, to_extent(size).height, 1}};
}

/// Sides come in steps of an eighth, so that an area which changes a little from frame to frame finds its surface.
int rounded_up(int side) {
    const int step = std::max(static_cast<int>(std::bit_floor(static_cast<unsigned>(side))) / 8, 64);
    return (side + step - 1) / step * step;
}

} // namespace

vk::Format format_of(SurfaceKind kind, Ordering ordering) {
    // Atomics work on single words, so for them the four words of state are four layers.
    const vk::Format state = ordering == Ordering::barriers ? vk::Format::eR32Uint : vk::Format::eR32G32B32A32Uint;
    return std::array{vk::Format::eR8G8B8A8Unorm, vk::Format::eR16G16B16A16Sfloat, state,
                      vk::Format::eD16Unorm,      vk::Format::eR8G8B8A8Unorm,      vk::Format::eD32Sfloat}
        .at(static_cast<std::size_t>(kind));
}

Surface::Surface(const Device& device, SurfaceKind kind, glm::ivec2 size)
    : kind_(kind), format_(format_of(kind, device.ordering())), size_(size) {
    const vk::Extent2D extent = to_extent(size);
    if (std::max(extent.width, extent.height) > device.limits().maxImageDimension2D) {
        throw DeviceError(fmt::format("{} has no image of {} x {} pixels", device.info().name, size.x, size.y));
    }
    const std::uint32_t layers = format_ == vk::Format::eR32Uint ? 4 : 1;
    image_ = device.handle().createImage({.imageType = vk::ImageType::e2D,
                                          .format = format_,
                                          .extent = {extent.width, extent.height, 1},
                                          .mipLevels = 1,
                                          .arrayLayers = layers,
                                          .samples = samples_of(kind),
                                          .usage = usage_of(kind, device.ordering())});
    memory_ = device.allocate(image_.getMemoryRequirements(), {}, vk::MemoryPropertyFlagBits::eDeviceLocal);
    image_.bindMemory(*memory_, 0);
    view_ =
        device.handle().createImageView({.image = *image_,
                                         .viewType = layers > 1 ? vk::ImageViewType::e2DArray : vk::ImageViewType::e2D,
                                         .format = format_,
                                         .subresourceRange = whole(aspect_of(kind))});
}

void Surface::discard(const Commands& commands) const {
    change_layout(commands, *image_, undefined, general, aspect_of(kind_));
}

void Surface::clear(const Commands& commands) const {
    change_layout(commands, *image_, undefined, writable);
    commands.clearColorImage(*image_, writable, vk::ClearColorValue{}, whole(Aspect::eColor));
    change_layout(commands, *image_, writable, general);
}

void Surface::copy_from(const Commands& commands, const Slice& pixels) const {
    change_layout(commands, *image_, undefined, writable);
    commands.copyBufferToImage(pixels.page->handle(), *image_, writable, top_left(size_, pixels.offset));
    change_layout(commands, *image_, writable, general);
}

void Surface::copy_to(const Commands& commands, const Buffer& pixels, glm::ivec2 size) const {
    change_layout(commands, *image_, general, readable);
    commands.copyImageToBuffer(*image_, readable, pixels.handle(), top_left(size, 0));
    change_layout(commands, *image_, readable, general);
}

Layer SurfacePool::lend(SurfaceKind kind, const Rect& area) {
    if (area.empty()) {
        return {};
    }
    const auto pixels = [](const Entry& entry) { return entry.surface->size().x * entry.surface->size().y; };
    Entry* best = nullptr;
    for (Entry& entry : entries_) {
        const bool fits = glm::all(glm::lessThanEqual(area.size(), entry.surface->size()));
        if (entry.surface->kind() == kind && fits && entry.loan.expired() &&
            (best == nullptr || pixels(entry) < pixels(*best))) {
            best = &entry;
        }
    }
    if (best == nullptr) {
        const glm::ivec2 size{rounded_up(area.size().x), rounded_up(area.size().y)};
        best = &entries_.emplace_back(Entry{std::make_shared<const Surface>(recorder_->device(), kind, size)});
        recorder_->prepare([surface = best->surface](const Commands& commands) {
            // Interpolation may touch a pixel beside a layer, and no weight is small enough for a NaN.
            if (surface->kind() == SurfaceKind::filter) {
                surface->clear(commands);
            } else {
                surface->discard(commands);
            }
        });
    }
    if (std::exchange(best->last_frame, recorder_->frame_number()) != recorder_->frame_number()) {
        recorder_->keep(best->surface);
    }
    const std::shared_ptr<const Surface> loan{best->surface.get(), [](const Surface* /*kept by the pool*/) {}};
    best->loan = loan;
    return {loan, area};
}

void SurfacePool::trim() {
    constexpr std::size_t idle_frames = 8;
    std::erase_if(entries_, [&](const Entry& entry) {
        return entry.loan.expired() && recorder_->frame_number() - entry.last_frame > idle_frames;
    });
}

void change_layout(const Commands& commands, vk::Image image, vk::ImageLayout from, vk::ImageLayout to,
                   vk::ImageAspectFlags aspect) {
    using Access = vk::AccessFlagBits;
    constexpr vk::PipelineStageFlags all = vk::PipelineStageFlagBits::eAllCommands;
    commands.pipelineBarrier(all, all, {}, {}, {},
                             vk::ImageMemoryBarrier{.srcAccessMask = Access::eMemoryWrite,
                                                    .dstAccessMask = Access::eMemoryRead | Access::eMemoryWrite,
                                                    .oldLayout = from,
                                                    .newLayout = to,
                                                    .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                                    .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                                    .image = image,
                                                    .subresourceRange = whole(aspect)});
}

void begin_pass(Recorder& recorder, const Commands& commands, vk::RenderPass pass,
                std::span<const vk::ImageView> attachments, glm::ivec2 size, const Rect& part) {
    const vk::Framebuffer framebuffer = recorder.keep_handle(
        recorder.device().handle().createFramebuffer({.renderPass = pass,
                                                      .attachmentCount = static_cast<std::uint32_t>(attachments.size()),
                                                      .pAttachments = attachments.data(),
                                                      .width = to_extent(size).width,
                                                      .height = to_extent(size).height,
                                                      .layers = 1}));
    // All clears to 0 but the depth of strokes, which comes third.
    const std::array values{vk::ClearValue{}, vk::ClearValue{}, vk::ClearValue{}.setDepthStencil({.depth = 1})};
    commands.beginRenderPass({.renderPass = pass,
                              .framebuffer = framebuffer,
                              .renderArea = to_vulkan(part),
                              .clearValueCount = static_cast<std::uint32_t>(attachments.size()),
                              .pClearValues = values.data()},
                             vk::SubpassContents::eInline);
    commands.setScissor(0, to_vulkan(part));
}

} // namespace curvet::gpu
