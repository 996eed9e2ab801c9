#include "curvet/gpu/layer_pass.hpp"

#include <utility>

namespace curvet::gpu {
namespace {

using Stage = vk::ShaderStageFlagBits;
using Type = vk::DescriptorType;

/// `Values` in shaders/layer.frag.
struct Values {
    std::array<glm::vec4, 2> places{};
    std::array<glm::vec4, 2> sides{};
    std::array<glm::vec4, 5> factors{};
    glm::vec4 opacity{};
};

glm::vec4 sides_of(const Region& region, int axis, glm::ivec2 origin) {
    const Vec2 gradient = glm::transpose(region.from_pixels.linear)[axis];
    const Vec2 limits = Vec2{region.box.min[axis], region.box.max[axis]} - region.from_pixels(Vec2{origin})[axis];
    return {glm::normalize(gradient), glm::clamp(limits / glm::length(gradient), -1e9, 1e9)};
}

/// `origin` is the pixel of the picture at the target's top left.
Values values_of(const Operation& operation, glm::ivec2 origin) {
    Values values{.factors = operation.factors, .opacity = glm::vec4{operation.opacity}};
    for (std::size_t i = 0; i < 2; ++i) {
        const Rect& area = operation.inputs.at(i).area;
        values.places.at(i) = {origin - area.min, area.size()};
        if (operation.region) {
            values.sides.at(i) = sides_of(*operation.region, static_cast<int>(i), origin);
        }
    }
    if (operation.kind == op_resample) {
        const Affine& map = operation.resampling;
        values.factors[0] = {map.linear[0].x, map.linear[1].y, map(Vec2{origin}) - Vec2{operation.inputs[0].area.min}};
    }
    return values;
}

} // namespace

LayerPass::LayerPass(Recorder& recorder, SurfacePool& surfaces, ColorTargets& targets, ShaderSource shaders)
    : recorder_(&recorder), surfaces_(&surfaces), targets_(&targets), shaders_(std::move(shaders)),
      layout_(recorder.device(), Stage::eFragment,
              {Type::eUniformBuffer, Type::eCombinedImageSampler, Type::eCombinedImageSampler}) {}

vk::Pipeline LayerPass::pipeline(const PipelineKind& kind) {
    if (!pipelines_.contains(kind)) {
        const PipelineDescription description{
            .stages = {{Stage::eVertex, shaders_("cover.vert", "")}, {Stage::eFragment, shaders_("layer.frag", "")}},
            .constants = kind.constants,
            .output = kind.output};
        pipelines_.emplace(kind,
                           create_pipeline(recorder_->device(), layout_, targets_->render_pass(kind.use), description));
    }
    return *pipelines_.at(kind);
}

void LayerPass::apply(const Operation& operation, const ColorTarget& target, const Rect& part, Output output) {
    if (part.empty()) {
        return;
    }
    const vk::Pipeline chosen =
        pipeline({{static_cast<std::uint32_t>(operation.kind), operation.mode, operation.region ? 1U : 0U},
                  output,
                  {.format = target.use.format}});
    const Values values = values_of(operation, target.area.min);
    const vk::DescriptorBufferInfo uniforms = recorder_->temporary(std::as_bytes(std::span{&values, 1})).descriptor();
    const vk::DescriptorImageInfo first = targets_->sampled(operation.inputs[0].surface.get());
    const vk::DescriptorImageInfo second = targets_->sampled(operation.inputs[1].surface.get());
    recorder_->add([=, this](const Commands& commands) {
        targets_->begin(commands, target, part);
        commands.bindPipeline(vk::PipelineBindPoint::eGraphics, chosen);
        recorder_->bind(commands, layout_, {uniforms, first, second});
        commands.draw(3, 1, 0, 0);
        commands.endRenderPass();
    });
}

Layer LayerPass::result(const Operation& operation, SurfaceKind kind, const Rect& area) {
    Layer layer = surfaces_->lend(kind, area);
    if (layer.surface) {
        apply(operation, ColorTarget::of(layer), area, Output::replace);
    }
    return layer;
}

} // namespace curvet::gpu
