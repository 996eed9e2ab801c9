#include "curvet/gpu/ribbon_pass.hpp"

namespace curvet::gpu {
namespace {

using Stage = vk::ShaderStageFlagBits;

/// `View` in shaders/ribbon.glsl.
struct RibbonConstants {
    glm::mat4 to_clip;
    std::array<glm::vec4, 2> origin;
    glm::vec4 sun;
};

/// How some pixels see space.
struct Sight {
    Projection projection;
    /// The depths that are written lie behind those that are tested, by the overlap that surfaces are allowed.
    glm::vec2 written_depths;
    glm::vec2 tested_depths;
};

Sight from_above(const Affine& to_clip, const Box3& bounds) {
    const double height = bounds.size().z + 2 * ribbon_overlap;
    glm::dmat4 matrix{to_clip.linear};
    matrix[2].z = 1 / height;
    matrix[3].z = 0.5;
    const double overlap = ribbon_overlap / (height + ribbon_overlap);
    return {{{to_clip.inverse().shift, bounds.centre().z}, matrix}, {0, 1 - overlap}, {overlap, 1}};
}

Sight through(const Camera& camera, const Affine& to_clip) {
    const glm::dmat4 lens{glm::dvec4{to_clip.linear[0], 0, 0}, glm::dvec4{to_clip.linear[1], 0, 0},
                          glm::dvec4{to_clip.shift, 0, 1}, glm::dvec4{0, 0, camera.near_depth, 0}};
    const double deeper = 1 + ribbon_overlap / glm::distance(camera.eye, camera.target);
    return {{camera.eye, lens * glm::dmat4{camera.rotation()}}, {0, 1 / deeper}, {0, 1}};
}

vk::raii::RenderPass create_render_pass(const Device& device) {
    constexpr vk::ImageLayout general = vk::ImageLayout::eGeneral;
    const auto attachment = [&](SurfaceKind kind) {
        const bool is_result = kind == SurfaceKind::color;
        return vk::AttachmentDescription{
            .format = format_of(kind, device.ordering()),
            .samples = samples_of(kind),
            .loadOp = is_result ? vk::AttachmentLoadOp::eDontCare : vk::AttachmentLoadOp::eClear,
            .storeOp = is_result ? vk::AttachmentStoreOp::eStore : vk::AttachmentStoreOp::eDontCare,
            .initialLayout = general,
            .finalLayout = general};
    };
    const std::array attachments{attachment(SurfaceKind::color_samples), attachment(SurfaceKind::depth_samples),
                                 attachment(SurfaceKind::color)};
    const vk::AttachmentReference color{0, general};
    const vk::AttachmentReference depth{1, general};
    const vk::AttachmentReference result{2, general};
    const auto subpass =
        vk::SubpassDescription{.pResolveAttachments = &result, .pDepthStencilAttachment = &depth}.setColorAttachments(
            color);
    return device.handle().createRenderPass(
        vk::RenderPassCreateInfo{}.setAttachments(attachments).setSubpasses(subpass));
}

PipelineDescription ribbon_program(const ShaderSource& shaders, Output output) {
    PipelineDescription description{.stages = {{Stage::eVertex, shaders("ribbon.vert", "")},
                                               {Stage::eTessellationControl, shaders("ribbon.tesc", "")},
                                               {Stage::eTessellationEvaluation, shaders("ribbon.tese", "")}},
                                    .control_points = 1,
                                    .output = output,
                                    .tests_depth = true};
    if (output == Output::ribbon) {
        description.stages[Stage::eFragment] = shaders("ribbon.frag", "");
    }
    return description;
}

} // namespace

DeviceRibbons::DeviceRibbons(Recorder& recorder, std::span<const Ribbon> ribbons) : index(ribbons) {
    const std::vector<glm::u32vec4> texels = ribbon_table(ribbons);
    if (texels.size() > recorder.device().limits().maxTexelBufferElements) {
        throw DeviceError(recorder.device().info().name + " has no buffer large enough for these roads");
    }
    table = std::make_shared<const ConstantTable>(recorder, std::as_bytes(std::span{texels}),
                                                  vk::Format::eR32G32B32A32Uint);
}

RibbonPass::RibbonPass(Recorder& recorder, SurfacePool& surfaces, LayerPass& layers, const ShaderSource& shaders)
    : recorder_(&recorder), surfaces_(&surfaces), layers_(&layers),
      is_software_(recorder.device().info().kind == "software"),
      layout_(recorder.device(), Stage::eTessellationControl | Stage::eTessellationEvaluation | Stage::eFragment,
              {vk::DescriptorType::eUniformTexelBuffer}),
      render_pass_(create_render_pass(recorder.device())),
      depth_pipeline_(
          create_pipeline(recorder.device(), layout_, *render_pass_, ribbon_program(shaders, Output::ribbon_depth))),
      color_pipeline_(
          create_pipeline(recorder.device(), layout_, *render_pass_, ribbon_program(shaders, Output::ribbon))) {}

void RibbonPass::draw(const Layer& layer, const DeviceRibbons& ribbons, const Affine& to_pixels,
                      const std::optional<Camera>& camera, bool is_live) {
    if (!std::isnormal(to_pixels.determinant())) {
        return;
    }
    recorder_->keep(ribbons.table);
    const int scale = is_software_ && is_live ? 2 : 4;
    // Small tiles stay in a CPU's caches, and more of them are empty.
    const int side = (is_software_ ? 256 : 2048) / scale;
    const Affine halve = Affine::scale(2);
    for (int y = layer.area.min.y; y < layer.area.max.y; y += side) {
        for (int x = layer.area.min.x; x < layer.area.max.x; x += side) {
            const Rect area = Rect{{x, y}, {x + side, y + side}} & layer.area;
            Layer fine =
                draw_tile({area.min * scale, area.max * scale}, ribbons, Affine::scale(scale) * to_pixels, camera);
            if (!fine.surface) {
                continue;
            }
            if (scale == 4) {
                fine = layers_->result({.kind = op_resample, .inputs = {fine}, .resampling = halve}, SurfaceKind::color,
                                       {area.min * 2, area.max * 2});
            }
            layers_->apply({.kind = op_resample, .inputs = {fine}, .resampling = halve}, ColorTarget::of(layer), area,
                           Output::behind);
        }
    }
}

Layer RibbonPass::draw_tile(const Rect& area, const DeviceRibbons& ribbons, const Affine& to_pixels,
                            const std::optional<Camera>& camera) {
    const Affine to_clip = Affine::scale(2.0 / Vec2{area.size()}) * Affine::translate(-area.box().centre()) * to_pixels;
    const Sight sight = camera ? through(*camera, to_clip) : from_above(to_clip, ribbons.index.bounds());
    std::vector<IndexRange> ranges =
        ribbons.index.visible(sight.projection, is_software_ ? RibbonIndex::cluster_size : UINT32_MAX);
    if (ranges.empty()) {
        return {};
    }
    const Vec3 origin = sight.projection.origin;
    const RibbonConstants constants{
        .to_clip = sight.projection.to_clip,
        .origin = {glm::vec4{coarse_part(origin), largest_magnitude(to_pixels.disc_extent())},
                   glm::vec4{origin - coarse_part(origin), camera ? camera->near_depth : 1}},
        .sun = {ribbon_sun / ribbon_sun.z, camera ? ribbon_shade : 0}};
    Layer result = surfaces_->lend(SurfaceKind::color, area);
    const std::array attachments{surfaces_->lend(SurfaceKind::color_samples, area).surface->view(),
                                 surfaces_->lend(SurfaceKind::depth_samples, area).surface->view(),
                                 result.surface->view()};
    recorder_->draw_calls += 2 * ranges.size();
    recorder_->add([=, this, table = ribbons.table->view(), ranges = std::move(ranges)](const Commands& commands) {
        begin_pass(*recorder_, commands, *render_pass_, attachments, area.size(), {.max = area.size()});
        recorder_->bind(commands, layout_, {table});
        layout_.push(commands, constants);
        const glm::vec2 size = area.size();
        for (const auto& [pipeline, depths] :
             {std::pair{*depth_pipeline_, sight.written_depths}, std::pair{*color_pipeline_, sight.tested_depths}}) {
            commands.bindPipeline(vk::PipelineBindPoint::eGraphics, pipeline);
            commands.setViewport(0, vk::Viewport{0, 0, size.x, size.y, depths.x, depths.y});
            for (const IndexRange& range : ranges) {
                commands.draw(range.count, 1, range.first, 0);
            }
        }
        commands.endRenderPass();
    });
    return result;
}

} // namespace curvet::gpu
