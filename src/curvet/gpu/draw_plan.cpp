#include "curvet/gpu/draw_plan.hpp"

#include <glm/packing.hpp>

#include <algorithm>
#include <cmath>

namespace curvet::gpu {
namespace {

constexpr std::uint32_t max_vertices_per_draw = 65'535;
constexpr int band_height = 128;
/// A band is sealed again each time that strokes have added this share of its area.
constexpr float ink_per_seal = 0.5F;

/// No fewer than the control shader's levels give, even if its square root rounds the other way.
std::uint32_t vertex_bound(float bend, double zoom) {
    const double steps = std::min<double>(std::sqrt(static_cast<double>(bend) * zoom) + 1.001, max_steps);
    return static_cast<std::uint32_t>(steps) * 3 * columns_per_step;
}

struct Entry {
    std::uint32_t patch;
    std::uint32_t vertices;
    std::uint32_t path;
    float ink;
};

std::vector<std::vector<Entry>> sort_into_bands(std::span<const PatchExtent> extents, const Placement& placement,
                                                Vec2 size, double height) {
    std::vector<std::vector<Entry>> bands(static_cast<std::size_t>(std::ceil(size.y / height)));
    for (std::uint32_t patch = 0; patch < extents.size(); ++patch) {
        const Vec2 centre = placement(extents[patch].centre);
        // The margin is for a hairline's width and the half pixel that a step is padded by.
        const double radius = static_cast<double>(extents[patch].radius) * placement.zoom + 1.5;
        if (centre.x + radius < 0 || centre.y + radius < 0 || centre.x - radius > size.x || centre.y - radius >= size.y) {
            continue;
        }
        const auto first = static_cast<std::size_t>(std::max(centre.y - radius, 0.0) / height);
        const auto last = static_cast<std::size_t>(std::min(centre.y + radius, size.y - 1) / height);
        // Only pixels that are covered whole become opaque soon.
        const double solid_width = std::max(static_cast<double>(extents[patch].width) * placement.zoom - 1.4, 0.0);
        const double ink = static_cast<double>(extents[patch].opaque_length) * placement.zoom * solid_width;
        const Entry entry{patch, vertex_bound(extents[patch].bend, placement.zoom), extents[patch].path,
                          static_cast<float>(ink / static_cast<double>(last - first + 1))};
        for (std::size_t band = first; band <= last; ++band) {
            bands[band].push_back(entry);
        }
    }
    return bands;
}

} // namespace

PatchExtent extent_of(const Patch& patch) {
    const float stretch = glm::length(patch.pen_axis);
    const glm::vec2 half_chord = (patch.legs[0] + patch.legs[1] + patch.legs[2]) / 2.0F;
    const float curve = std::max({glm::length(half_chord), glm::distance(half_chord, patch.legs[0]),
                                  glm::distance(half_chord, patch.legs[2])});
    const float pen = std::max(patch.radii[0], patch.radii[1]) *
                      glm::length(glm::vec2{1, std::max(patch.reaches[0], patch.reaches[1])});
    return {.centre = (patch.ends[0] + patch.ends[1]) / 2.0F,
            .radius = (curve + pen) * stretch,
            .bend = patch.bend,
            .width = patch.radii[0] + patch.radii[1],
            .opaque_length = 2 * glm::length(half_chord) * glm::unpackUnorm4x8(patch.colors[0]).a,
            .path = patch.path()};
}

DrawPlan plan_draws(std::span<const PatchExtent> extents, const Placement& placement, glm::ivec2 size, DrawRules rules) {
    const int height = rules.in_bands ? band_height : size.y;
    DrawPlan plan;
    int top = 0;
    for (const std::vector<Entry>& band : sort_into_bands(extents, placement, size, height)) {
        std::uint32_t vertices = 0;
        float ink = 0;
        for (std::size_t i = 0; i < band.size(); ++i) {
            const bool new_path = i > 0 && band[i].path != band[i - 1].path;
            const bool seal = rules.seal && new_path && ink > ink_per_seal * static_cast<float>(size.x * height);
            const bool new_group = i == 0 || seal || (rules.one_path_at_a_time && new_path);
            if (new_group) {
                plan.groups.push_back({.top = top, .height = std::min(height, size.y - top),
                                       .first_draw = static_cast<std::uint32_t>(plan.draws.size()), .seal_first = seal});
                ink = 0;
            }
            ink += band[i].ink;
            vertices += band[i].vertices;
            if (new_group || (rules.limit_vertices && vertices > max_vertices_per_draw)) {
                plan.draws.push_back({.first = static_cast<std::uint32_t>(plan.indices.size())});
                ++plan.groups.back().draw_count;
                vertices = band[i].vertices;
            }
            plan.indices.push_back(band[i].patch);
            ++plan.draws.back().count;
        }
        top += height;
    }
    return plan;
}

} // namespace curvet::gpu
