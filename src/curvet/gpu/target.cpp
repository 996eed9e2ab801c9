#include "curvet/gpu/target.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace curvet::gpu {
namespace {

using Access = vk::AccessFlagBits;
using Stage = vk::PipelineStageFlagBits;

constexpr vk::Format color_format = vk::Format::eR8G8B8A8Unorm;
constexpr vk::Format state_format = vk::Format::eR32G32B32A32Uint;
constexpr vk::Format depth_format = vk::Format::eD16Unorm;
constexpr vk::ImageLayout depth_layout = vk::ImageLayout::eDepthStencilAttachmentOptimal;
constexpr vk::ImageLayout general = vk::ImageLayout::eGeneral;
constexpr vk::ImageSubresourceRange all_layers{vk::ImageAspectFlagBits::eColor, 0, 1, 0, VK_REMAINING_ARRAY_LAYERS};
constexpr vk::AccessFlags shader_access = Access::eShaderRead | Access::eShaderWrite;

/// Raster order works on attachments. The other orderings use the same images as storage.
bool uses_attachments(const Device& device) { return device.ordering() == Ordering::raster_order; }

void change_layout(const vk::raii::CommandBuffer& commands, vk::Image image, vk::ImageLayout from, vk::ImageLayout to) {
    commands.pipelineBarrier(Stage::eAllCommands, Stage::eAllCommands, {}, {}, {},
                             vk::ImageMemoryBarrier{.srcAccessMask = Access::eMemoryWrite,
                                                    .dstAccessMask = Access::eMemoryRead | Access::eMemoryWrite,
                                                    .oldLayout = from,
                                                    .newLayout = to,
                                                    .image = image,
                                                    .subresourceRange = all_layers});
}

void clear_storage(const vk::raii::CommandBuffer& commands, vk::Image image, const vk::ClearColorValue& value) {
    change_layout(commands, image, vk::ImageLayout::eUndefined, vk::ImageLayout::eTransferDstOptimal);
    commands.clearColorImage(image, vk::ImageLayout::eTransferDstOptimal, value, all_layers);
    change_layout(commands, image, vk::ImageLayout::eTransferDstOptimal, general);
}

} // namespace

vk::raii::RenderPass create_render_pass(const Device& device) {
    const std::array attachments{
        vk::AttachmentDescription{
            .format = color_format, .loadOp = vk::AttachmentLoadOp::eClear, .finalLayout = general},
        vk::AttachmentDescription{.format = state_format,
                                  .loadOp = vk::AttachmentLoadOp::eClear,
                                  .storeOp = vk::AttachmentStoreOp::eDontCare,
                                  .finalLayout = general},
        vk::AttachmentDescription{.format = depth_format,
                                  .loadOp = vk::AttachmentLoadOp::eClear,
                                  .storeOp = vk::AttachmentStoreOp::eDontCare,
                                  .finalLayout = depth_layout},
    };
    const vk::AttachmentReference depth{2, depth_layout};
    const std::array references{vk::AttachmentReference{0, general}, vk::AttachmentReference{1, general}};
    const vk::SubpassDependency between_draws{.srcStageMask = Stage::eFragmentShader,
                                              .dstStageMask = Stage::eFragmentShader,
                                              .srcAccessMask = shader_access,
                                              .dstAccessMask = shader_access,
                                              .dependencyFlags = vk::DependencyFlagBits::eByRegion};
    vk::SubpassDescription subpass;
    vk::RenderPassCreateInfo info{.subpassCount = 1, .pSubpasses = &subpass};
    if (uses_attachments(device)) {
        subpass.flags = vk::SubpassDescriptionFlagBits::eRasterizationOrderAttachmentColorAccessEXT;
        subpass.setColorAttachments(references).setInputAttachments(references).setPDepthStencilAttachment(&depth);
        info.setAttachments(attachments);
    } else if (device.ordering() == Ordering::barriers) {
        info.setDependencies(between_draws);
    }
    return device.handle().createRenderPass(info);
}

void fragment_barrier(const vk::raii::CommandBuffer& commands) {
    commands.pipelineBarrier(Stage::eFragmentShader, Stage::eFragmentShader, vk::DependencyFlagBits::eByRegion,
                             vk::MemoryBarrier{.srcAccessMask = shader_access, .dstAccessMask = shader_access}, {}, {});
}

Target::Target(const Device& device, const vk::raii::RenderPass& render_pass, glm::ivec2 size)
    : device_(&device), render_pass_(*render_pass), size_(size), color_(create_surface(color_format)),
      // Atomics work on single words, so for them the four words of state are four layers.
      state_(device.ordering() == Ordering::barriers ? create_surface(vk::Format::eR32Uint, 4)
                                                     : create_surface(state_format)) {
    std::vector<vk::ImageView> views;
    if (uses_attachments(device)) {
        depth_ = create_surface(depth_format);
        views = {*color_.view, *state_.view, *depth_.view};
    }
    framebuffer_ = device.handle().createFramebuffer({.renderPass = render_pass_,
                                                      .attachmentCount = static_cast<std::uint32_t>(views.size()),
                                                      .pAttachments = views.data(),
                                                      .width = to_extent(size).width,
                                                      .height = to_extent(size).height,
                                                      .layers = 1});
}

Target::Surface Target::create_surface(vk::Format format, std::uint32_t layers) const {
    using Usage = vk::ImageUsageFlagBits;
    vk::ImageUsageFlags usage = uses_attachments(*device_) ? Usage::eColorAttachment | Usage::eInputAttachment
                                                           : Usage::eStorage | Usage::eTransferDst;
    vk::ImageSubresourceRange range = all_layers;
    if (format == depth_format) {
        usage = Usage::eDepthStencilAttachment;
        range.aspectMask = vk::ImageAspectFlagBits::eDepth;
    }
    Surface surface;
    surface.image = device_->handle().createImage({.imageType = vk::ImageType::e2D,
                                                   .format = format,
                                                   .extent = {to_extent(size_).width, to_extent(size_).height, 1},
                                                   .mipLevels = 1,
                                                   .arrayLayers = layers,
                                                   .usage = usage | Usage::eTransferSrc});
    surface.memory =
        device_->allocate(surface.image.getMemoryRequirements(), {}, vk::MemoryPropertyFlagBits::eDeviceLocal);
    surface.image.bindMemory(*surface.memory, 0);
    surface.view = device_->handle().createImageView(
        {.image = *surface.image,
         .viewType = layers > 1 ? vk::ImageViewType::e2DArray : vk::ImageViewType::e2D,
         .format = format,
         .subresourceRange = range});
    return surface;
}

void Target::begin(const vk::raii::CommandBuffer& commands, glm::ivec2 area, Color background) const {
    const glm::vec4 fill = background.premultiplied();
    const auto color = vk::ClearColorValue{}.setFloat32({fill.r, fill.g, fill.b, 0});
    const auto state = vk::ClearColorValue{}.setUint32({0, 0, 0, 0});
    const std::array clear_values{vk::ClearValue{}.setColor(color), vk::ClearValue{}.setColor(state),
                                  vk::ClearValue{}.setDepthStencil({.depth = 1})};
    vk::RenderPassBeginInfo info{
        .renderPass = render_pass_, .framebuffer = *framebuffer_, .renderArea = {{}, to_extent(area)}};
    if (uses_attachments(*device_)) {
        info.setClearValues(clear_values);
    } else {
        clear_storage(commands, *color_.image, color);
        clear_storage(commands, *state_.image, state);
    }
    commands.beginRenderPass(info, vk::SubpassContents::eInline);
}

void Target::read(glm::ivec2 area, Image& image, glm::ivec2 corner, Color background) const {
    const vk::Extent2D extent = to_extent(area);
    const Buffer copy{*device_, sizeof(Rgba8) * extent.width * extent.height, vk::BufferUsageFlagBits::eTransferDst,
                      Residence::host};
    device_->run([&](const vk::raii::CommandBuffer& commands) {
        change_layout(commands, *color_.image, general, vk::ImageLayout::eTransferSrcOptimal);
        commands.copyImageToBuffer(*color_.image, vk::ImageLayout::eTransferSrcOptimal, copy.handle(),
                                   vk::BufferImageCopy{.imageSubresource = {vk::ImageAspectFlagBits::eColor, 0, 0, 1},
                                                       .imageExtent = {extent.width, extent.height, 1}});
    });
    std::span<const Rgba8> rows = copy.mapped<Rgba8>();
    for (int y = 0; y < area.y; ++y, rows = rows.subspan(extent.width)) {
        std::ranges::transform(rows.first(extent.width), &image.at(corner.x, corner.y + y), [&](Rgba8 pixel) {
            if (background.a == 1 || pixel.a == 255) {
                return Rgba8{pixel.r, pixel.g, pixel.b, 255};
            }
            glm::vec4 color = pixel;
            color.a += (255 - color.a) * background.a;
            return unpremultiplied(color);
        });
    }
}

} // namespace curvet::gpu
