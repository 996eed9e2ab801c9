#include "curvet/validate/own_shaders.hpp"

#include "curvet/gpu/draw_plan.hpp"
#include "curvet/validate/shader_errors.hpp"

#include <algorithm>
#include <tuple>

namespace curvet {
namespace {

void append_segments(const Shape& shape, ScenePlace start, const Affine& to_pixels,
                     std::vector<ShaderSegment>& segments) {
    const Path3& path = shape.subpaths[start.subpath];
    const std::size_t first = segments.size();
    for (std::size_t index = 0; index < path.segment_count(); ++index) {
        start.parameter.segment = index;
        ShaderSegment segment{start};
        for (std::size_t k = 0; k < segment.points.size(); ++k) {
            const double width =
                shape.stroke.width.at(path.progress({index, static_cast<double>(k) / 3}), path.closed());
            segment.points[k] = {to_pixels(Vec2{path.segment(index).points[k]}),
                                 (shape.stroke.hairline ? 1 : width * to_pixels.mean_scale()) / 2, 1};
        }
        if (!plan(segment.exact()).is_point()) {
            segment.next = segments.size() + 1;
            segments.push_back(segment);
        }
    }
    if (segments.size() > first) {
        segments.back().next = path.closed() ? std::optional{first} : std::nullopt;
    }
}

/// Each patch's distinct vertices. One with no valid coordinate is kept as a vertex with no valid position.
void append_by_patch(const gpu::Records& records, std::size_t count, std::vector<std::vector<ShaderVertex>>& patches) {
    const std::size_t first = patches.size();
    patches.resize(first + count);
    for (const gpu::Record& record : records.list) {
        const ShaderVertex vertex{static_cast<double>(record.second.x), static_cast<double>(record.second.y),
                                  Vec2{record.first}};
        const bool valid =
            vertex.t >= 0 && vertex.t <= 1 && std::isfinite(vertex.side + vertex.position.x + vertex.position.y);
        patches[first + std::min<std::size_t>(record.words.x, count - 1)].push_back(
            valid ? vertex : ShaderVertex{vertex.t >= 0 && vertex.t <= 1 ? vertex.t : 0, 0, Vec2{HUGE_VAL}});
    }
    for (std::vector<ShaderVertex>& vertices : std::span{patches}.subspan(first)) {
        std::ranges::sort(vertices, {}, [](const ShaderVertex& vertex) { return std::tie(vertex.t, vertex.side); });
        vertices.erase(std::ranges::unique(vertices).begin(), vertices.end());
    }
}

} // namespace

OwnShaderValidator::OwnShaderValidator(const gpu::Probe& probe, const OwnShaders& shaders)
    : draw_(probe.load(harness(shaders, probe.route()))), tolerance_(shaders.tolerance),
      max_level_(probe.device().max_tessellation_level) {}

Subject OwnShaderValidator::validate(std::string name, const Scene& scene, const Viewport& viewport) const {
    check(scene);
    std::vector<ShaderSegment> segments;
    for (std::size_t shape = 0; shape < scene.shapes.size(); ++shape) {
        for (std::size_t subpath = 0; subpath < scene.shapes[shape].subpaths.size(); ++subpath) {
            append_segments(scene.shapes[shape], {shape, subpath, {}},
                            viewport.transform * scene.shapes[shape].transform, segments);
        }
    }

    Subject subject{std::move(name)};
    // Small draws keep a driver's faults with large ones from being blamed on the shaders.
    const std::size_t per_draw = std::max(gpu::max_vertices_per_draw / ((max_level_ + 1) * (max_level_ + 1)), 1U);
    std::vector<std::vector<ShaderVertex>> patches;
    for (std::size_t first = 0; first < segments.size(); first += per_draw) {
        const std::size_t count = std::min(per_draw, segments.size() - first);
        std::vector<glm::vec4> points;
        for (const ShaderSegment& segment : std::span{segments}.subspan(first, count)) {
            points.insert(points.end(), segment.points.begin(), segment.points.end());
        }
        const gpu::Records records = draw_(points, 256 * count);
        if (records.overflowed) {
            subject.checks.push_back({"capture", Status::fail, "the vertices overflowed the capture buffer"});
            return subject;
        }
        append_by_patch(records, count, patches);
    }

    check_shader_output(segments, patches, tolerance_, subject);
    return subject;
}

} // namespace curvet
