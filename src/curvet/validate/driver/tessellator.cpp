#include "curvet/validate/driver/tessellator.hpp"

#include "curvet/scene/errors.hpp"
#include "curvet/validate/embedded_text.hpp"
#include "curvet/validate/shader_compiler.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>

namespace curvet::driver {
namespace {

gpu::Probe::Draw load(const gpu::Probe& probe, const Mode& mode) {
    const CompileOptions options{{{"MODE", qualifiers(mode)}, {std::string{capture_macro(probe.route())}, "1"}},
                                 [](const std::string& name) { return std::string{embedded_text(name)}; }};
    const ShaderText source{"probe.tese", std::string{embedded_text("probe.tese")}};
    return probe.load({.control = built_in_shader("probe.tesc", ""),
                       .evaluation = compile_shader(source, ShaderStage::evaluation, options),
                       .control_points = 2,
                       .lower_left_origin = mode.lower_left_origin});
}

} // namespace

Tessellator tessellator_of(const gpu::Probe& probe) {
    const auto max_level = static_cast<int>(probe.device().max_tessellation_level);
    const auto programs = std::make_shared<std::map<Mode, gpu::Probe::Draw>>();
    const auto draw = [probe, programs, max_level](const Mode& mode, std::span<const Levels> patches) {
        if (!programs->contains(mode)) {
            programs->emplace(mode, load(probe, mode));
        }
        std::vector<glm::vec4> points;
        std::size_t expected = 0;
        for (std::size_t patch = 0; patch < patches.size(); ++patch) {
            const auto& [outer, inner] = patches[patch];
            points.emplace_back(outer[0], outer[1], outer[2], outer[3]);
            points.emplace_back(inner[0], inner[1], patch, 0);
            expected += 3 * model(mode, patches[patch], max_level).primitives + 4;
        }
        const gpu::Records records = programs->at(mode)(points, expected);
        if (records.overflowed) {
            throw DeviceError("the tessellator overflowed the capture buffer with " + describe(mode, patches.front()));
        }
        std::vector<Vertex> vertices;
        vertices.reserve(records.list.size());
        for (const gpu::Record& record : records.list) {
            vertices.push_back({record.words.x, record.words.y, {record.first.x, record.first.y, record.first.z}});
        }
        return vertices;
    };
    return {draw, max_level, probe.route() == CaptureRoute::feedback, !probe.device().is_portability_subset};
}

std::vector<Patch> tessellate(const Tessellator& tessellator, const Mode& mode, std::span<const Levels> levels) {
    constexpr std::size_t vertices_per_draw = 10'000;
    std::vector<Patch> patches;
    while (patches.size() < levels.size()) {
        const std::size_t first = patches.size();
        for (std::size_t vertices = 0; patches.size() < levels.size() && vertices < vertices_per_draw;) {
            const Levels& next = levels[patches.size()];
            vertices +=
                patches.emplace_back(Patch{mode, next, model(mode, next, tessellator.max_level)}).expected.vertices +
                10;
        }
        for (const Vertex& vertex : tessellator.draw(mode, levels.subspan(first, patches.size() - first))) {
            // Not a number cannot be sorted, so it becomes another coordinate that is out of range.
            Coord coord = vertex.coord;
            std::ranges::replace_if(coord, [](float value) { return std::isnan(value); }, HUGE_VALF);
            patches[std::min(first + vertex.patch, patches.size() - 1)].coords.push_back(coord);
        }
    }
    for (Patch& patch : patches) {
        patch.distinct = patch.coords;
        std::ranges::sort(patch.distinct);
        patch.distinct.erase(std::ranges::unique(patch.distinct).begin(), patch.distinct.end());
    }
    return patches;
}

} // namespace curvet::driver
