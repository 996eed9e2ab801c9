#pragma once

#include "curvet/gpu/recorder.hpp"
#include "curvet/gpu/rect.hpp"
#include "curvet/scene/image.hpp"

#include <memory>
#include <vector>

namespace curvet::gpu {

enum class SurfaceKind : std::uint8_t {
    color,  ///< Premultiplied, 8 bits a channel.
    filter, ///< Premultiplied half floats, since linear light needs more than 8 bits.
    state,  ///< See shaders/blend.glsl and barriers.frag.
    depth,  ///< See shaders/seal.frag.
    color_samples,
    depth_samples,
};

[[nodiscard]] vk::Format format_of(SurfaceKind kind, Ordering ordering);

[[nodiscard]] inline vk::SampleCountFlagBits samples_of(SurfaceKind kind) {
    return kind >= SurfaceKind::color_samples ? vk::SampleCountFlagBits::e4 : vk::SampleCountFlagBits::e1;
}

/// An image on the device. Once cleared or discarded, it is always in the general layout.
class Surface {
public:
    /// Throws DeviceError if the device has no image so large.
    Surface(const Device& device, SurfaceKind kind, glm::ivec2 size);

    [[nodiscard]] SurfaceKind kind() const { return kind_; }
    [[nodiscard]] vk::Format format() const { return format_; }
    [[nodiscard]] glm::ivec2 size() const { return size_; }
    [[nodiscard]] vk::ImageView view() const { return *view_; }

    /// For a descriptor.
    [[nodiscard]] vk::DescriptorImageInfo bound(vk::Sampler sampler = {}) const {
        return {sampler, *view_, vk::ImageLayout::eGeneral};
    }

    /// Readies it for use, with no contents.
    void discard(const Commands& commands) const;
    void clear(const Commands& commands) const;

    void copy_from(const Commands& commands, const Slice& pixels) const;
    /// Copies the top left `size`, in rows with no gap.
    void copy_to(const Commands& commands, const Buffer& pixels, glm::ivec2 size) const;

private:
    SurfaceKind kind_;
    vk::Format format_;
    glm::ivec2 size_;
    vk::raii::DeviceMemory memory_{nullptr};
    vk::raii::Image image_{nullptr};
    vk::raii::ImageView view_{nullptr};
};

/// A surface on loan. Its top left pixels stand for an area of the picture, outside which the layer is transparent.
struct Layer {
    std::shared_ptr<const Surface> surface{}; ///< None if the area is empty.
    Rect area{};
};

/// Lends surfaces. One is free again as soon as its layer is gone, since steps run in the order that they were added.
class SurfacePool {
public:
    explicit SurfacePool(Recorder& recorder) : recorder_(&recorder) {}

    /// Its pixels are undefined.
    [[nodiscard]] Layer lend(SurfaceKind kind, const Rect& area);

    /// Frees the surfaces that have lain idle for some frames.
    void trim();

private:
    struct Entry {
        std::shared_ptr<const Surface> surface;
        std::weak_ptr<const Surface> loan{};
        std::size_t last_frame = SIZE_MAX;
    };

    Recorder* recorder_;
    std::vector<Entry> entries_;
};

void change_layout(const Commands& commands, vk::Image image, vk::ImageLayout from, vk::ImageLayout to,
                   vk::ImageAspectFlags aspect = vk::ImageAspectFlagBits::eColor);

[[nodiscard]] inline vk::Extent2D to_extent(glm::ivec2 size) {
    return {static_cast<std::uint32_t>(size.x), static_cast<std::uint32_t>(size.y)};
}

[[nodiscard]] inline vk::Rect2D to_vulkan(const Rect& rect) {
    return {{rect.min.x, rect.min.y}, to_extent(rect.size())};
}

/// Begins a render pass on a part of the attachments' top left `size`, and makes that part the scissor.
void begin_pass(Recorder& recorder, const Commands& commands, vk::RenderPass pass,
                std::span<const vk::ImageView> attachments, glm::ivec2 size, const Rect& part);

} // namespace curvet::gpu
