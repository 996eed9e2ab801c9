#pragma once

#include "curvet/gpu/surface.hpp"

#include <map>

namespace curvet::gpu {

/// How a render pass treats its one attachment.
struct TargetUse {
    vk::Format format = vk::Format::eR8G8B8A8Unorm;
    bool clears = false;
    vk::ImageLayout before = vk::ImageLayout::eGeneral;
    vk::ImageLayout after = vk::ImageLayout::eGeneral;

    auto operator<=>(const TargetUse&) const = default;
};

/// An image to draw into, whose top left pixels stand for an area of the picture.
struct ColorTarget {
    vk::ImageView view;
    Rect area;
    TargetUse use{};

    [[nodiscard]] static ColorTarget of(const Layer& layer, bool clears = false) {
        return {layer.surface->view(), layer.area, {.format = layer.surface->format(), .clears = clears}};
    }
};

/// What the passes that draw into one colour attachment share.
class ColorTargets {
public:
    ColorTargets(Recorder& recorder, SurfacePool& surfaces);

    [[nodiscard]] vk::RenderPass render_pass(const TargetUse& use);

    /// Begins a render pass on a part of the target's area. The viewport ends where that part does.
    void begin(const Commands& commands, const ColorTarget& target, const Rect& part);

    /// A layer that is transparent.
    [[nodiscard]] Layer blank(const Rect& area);

    /// For a descriptor that interpolates. With no surface it gives one of no meaning.
    [[nodiscard]] vk::DescriptorImageInfo sampled(const Surface* surface) const;

private:
    Recorder* recorder_;
    SurfacePool* surfaces_;
    vk::raii::Sampler sampler_;
    std::shared_ptr<const Surface> placeholder_;
    std::map<TargetUse, vk::raii::RenderPass> render_passes_;
};

} // namespace curvet::gpu
