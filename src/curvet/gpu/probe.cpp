#include "curvet/gpu/probe.hpp"

#include "curvet/gpu/capture_pass.hpp"

#include <algorithm>

namespace curvet::gpu {

Probe::Probe(const DeviceOptions& options)
    : device_(with_device_errors([&] { return std::make_shared<const Device>(options); })),
      route_(device_->capture_route()) {}

const DeviceInfo& Probe::device() const { return device_->info(); }

Probe::Draw Probe::load(const ProbeProgram& program) const {
    using Stage = vk::ShaderStageFlagBits;
    const PipelineDescription description{.stages = {{Stage::eVertex, built_in_shader("probe.vert", "")},
                                                     {Stage::eTessellationControl, program.control},
                                                     {Stage::eTessellationEvaluation, program.evaluation}},
                                          .attributes = {vk::Format::eR32G32B32A32Sfloat},
                                          .control_points = program.control_points,
                                          .lower_left_origin = program.lower_left_origin};
    struct Loaded {
        std::shared_ptr<const Device> device;
        CapturePass pass;
    };
    const auto loaded =
        with_device_errors([&] { return std::make_shared<const Loaded>(Loaded{device_, {*device_, description}}); });
    return [loaded](std::span<const glm::vec4> points, std::size_t expected) {
        return with_device_errors([&] {
            const Buffer vertices{*loaded->device, points.size_bytes(), vk::BufferUsageFlagBits::eVertexBuffer,
                                  Residence::host};
            std::ranges::copy(points, vertices.mapped<glm::vec4>().begin());
            const auto draw = [&](const vk::raii::CommandBuffer& commands, const Layout& /*layout*/) {
                commands.bindVertexBuffers(0, vertices.handle(), {0});
                commands.draw(static_cast<std::uint32_t>(points.size()), 1, 0, 0);
            };
            return loaded->pass.run(draw, expected, max_records);
        });
    };
}

} // namespace curvet::gpu
