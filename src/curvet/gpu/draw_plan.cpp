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

/// A box, in pixels, around all that a patch can touch.
Box2 pixel_bounds(const Patch& patch, const Placement& placement) {
    const Vec2 axis = patch.pen_axis;
    const auto leg = [&](Vec2 in_pen_space) {
        return axis * in_pen_space.x + perpendicular(axis) * (in_pen_space.y / glm::dot(axis, axis));
    };
    const Vec2 start = patch.ends[0];
    const Vec2 end = patch.ends[1];
    Box2 box;
    for (const Vec2 point : {start, start + leg(patch.legs[0]), end - leg(patch.legs[2]), end}) {
        box.include(placement(point));
    }
    const Vec2 pen{std::max(patch.radii[0], patch.radii[1]), std::max(patch.reaches[0], patch.reaches[1])};
    // The margin is for a hairline's width and for the pixels that an edge only grazes.
    return box.grown(Vec2{pen.x * std::sqrt((1 + pen.y * pen.y) * glm::dot(axis, axis)) * placement.zoom + 1});
}

/// About how many pixels a patch makes opaque: those that it covers whole.
double solid_ink(const Patch& patch, double zoom) {
    const double width = std::max(static_cast<double>(patch.radii[0] + patch.radii[1]) * zoom - 1.4, 0.0);
    const double opacity = (patch.colors[0] >> 24) / 255.0;
    return static_cast<double>(glm::distance(patch.ends[0], patch.ends[1])) * zoom * width * opacity;
}

} // namespace

DrawPlan plan_draws(std::span<const Patch> patches, const Placement& placement, glm::ivec2 size, DrawRules rules) {
    DrawPlan plan;
    std::uint32_t path = 0;
    std::uint32_t vertices_in_draw = 0;
    double ink_since_seal = 0;
    for (std::uint32_t number = 0; number < patches.size(); ++number) {
        const Patch& patch = patches[number];
        if (!pixel_bounds(patch, placement).overlaps({Vec2{0.0}, size})) {
            continue;
        }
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
    }
    return plan;
}

} // namespace curvet::gpu
