#include "curvet/gpu/draw_plan.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace curvet::gpu {
namespace {

/// The picture is sealed again each time that strokes have added this share of its area.
constexpr double ink_per_seal = 0.5;

/// No fewer than the control shader's levels give, even if its square root rounds the other way.
std::uint32_t vertex_bound(const Patch& patch, double zoom) {
    const double steps = std::min<double>(wanted_steps(patch, zoom) + 1.001, max_steps);
    return static_cast<std::uint32_t>(steps) * 3 * columns_per_step;
}

/// About how many pixels a patch makes opaque: those that it covers whole.
double solid_ink(const Patch& patch, double zoom) {
    const double width = std::max(static_cast<double>(patch.radii[0] + patch.radii[1]) * zoom - 1.4, 0.0);
    const double opacity = (patch.colors[0] >> 24) / 255.0;
    return static_cast<double>(glm::distance(patch.ends[0], patch.ends[1])) * zoom * width * opacity;
}

} // namespace

DrawPlan plan_draws(std::span<const Patch> patches, std::span<const IndexRange> ranges, const Frame& frame,
                    DrawRules rules) {
    const auto& [size, placement] = frame;
    const Box2 picture = Box2{Vec2{0.0}, size}.grown(Vec2{pixel_margin});
    DrawPlan plan;
    std::uint32_t path = 0;
    std::uint32_t vertices_in_draw = 0;
    double ink_since_seal = 0;
    const auto add = [&](std::uint32_t number) {
        const Patch& patch = patches[number];
        const bool new_path = std::exchange(path, patch.path()) != patch.path();
        const bool seal = rules.seal && new_path && ink_since_seal > ink_per_seal * size.x * size.y;
        if (plan.groups.empty() || seal || (rules.one_path_at_a_time && new_path)) {
            plan.groups.push_back({.seal_first = seal});
            ink_since_seal = 0;
        }
        std::vector<IndexRange>& draws = plan.groups.back().draws;
        const std::uint32_t vertices = vertex_bound(patch, placement.zoom);
        if (draws.empty() || (rules.limit_vertices && vertices_in_draw + vertices > max_vertices_per_draw)) {
            draws.push_back({.first = static_cast<std::uint32_t>(plan.indices.size())});
            vertices_in_draw = 0;
        }
        ++draws.back().count;
        plan.indices.push_back(number);
        vertices_in_draw += vertices;
        ink_since_seal += solid_ink(patch, placement.zoom);
    };
    for (const IndexRange& range : ranges) {
        for (std::uint32_t number = range.first; number < range.first + range.count; ++number) {
            // The first test is only a short cut.
            const Vec2 start = placement(Vec2{patches[number].ends[0]});
            if (picture.contains({start, start}) || placement(bounds(patches[number])).overlaps(picture)) {
                add(number);
            }
        }
    }
    return plan;
}

} // namespace curvet::gpu
