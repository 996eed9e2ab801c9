#include "curvet/gpu/stroke_capture.hpp"

#include "curvet/gpu/draw_plan.hpp"

#include <algorithm>
#include <tuple>

namespace curvet::gpu {
namespace {

void append_distinct(const Records& records, std::uint32_t first_patch, std::vector<CapturedVertex>& vertices) {
    const auto start = static_cast<std::ptrdiff_t>(vertices.size());
    for (const auto& [words, first, second] : records.list) {
        vertices.push_back({words.x + first_patch,
                            words.y,
                            words.z,
                            words.w,
                            glm::vec2{first},
                            {first.z, first.w},
                            glm::vec2{second}});
    }
    std::ranges::sort(vertices.begin() + start, vertices.end(), {},
                      [](const CapturedVertex& vertex) { return std::tie(vertex.patch, vertex.step, vertex.corner); });
    vertices.erase(std::unique(vertices.begin() + start, vertices.end()), vertices.end());
}

} // namespace

Capture capture_strokes(const Device& device, const CapturePass& pass, std::span<const PatchBlock> blocks,
                        const Frame& frame, std::size_t most_records) {
    // Feedback captures three vertices for each of a column's four triangles.
    constexpr std::size_t patches_per_run = max_records / (std::size_t{3} * 4 * columns_per_step * max_steps);
    constexpr std::uint32_t patches_per_draw = max_vertices_per_draw / (3 * columns_per_step * max_steps);
    Capture capture;
    for (const PatchBlock& block : blocks) {
        for (std::size_t first = 0; first < block.patches.size(); first += patches_per_run) {
            const auto patches =
                std::span{block.patches}.subspan(first, std::min(patches_per_run, block.patches.size() - first));
            const Buffer buffer{device, patches.size_bytes(), vk::BufferUsageFlagBits::eVertexBuffer, Residence::host};
            std::ranges::copy(patches, buffer.mapped<Patch>().begin());
            const auto draw = [&](const vk::raii::CommandBuffer& commands, const Layout& layout) {
                layout.push(commands, view_constants(device, frame));
                commands.bindVertexBuffers(0, buffer.handle(), {0});
                const auto count = static_cast<std::uint32_t>(patches.size());
                for (std::uint32_t start = 0; start < count; start += patches_per_draw) {
                    commands.draw(std::min(patches_per_draw, count - start), 1, start, 0);
                }
            };
            const Records records = pass.run(draw, 32 * patches.size() + 4096, most_records);
            capture.overflowed |= records.overflowed;
            append_distinct(records, static_cast<std::uint32_t>(capture.patches.size()), capture.vertices);
            for (std::size_t i = 0; i < patches.size(); ++i) {
                capture.patches.push_back({block.sources[first + i], wanted_steps(patches[i], frame.placement.zoom)});
            }
        }
    }
    return capture;
}

} // namespace curvet::gpu
