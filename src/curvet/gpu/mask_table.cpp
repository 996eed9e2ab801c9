#include "curvet/gpu/mask_table.hpp"

#include "curvet/curves/point.hpp"
#include "curvet/gpu/patch.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <span>

namespace curvet::gpu {
namespace {

/// The samples of a lattice, in their order along a direction. Sample j is in column j and row j * step, and the step
/// is chosen to keep them well apart.
template <std::size_t Count> std::array<int, Count> samples_along(Vec2 direction, int step) {
    std::array<int, Count> order{};
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](int sample) {
        return std::pair{glm::dot(Vec2{sample, sample * step % static_cast<int>(Count)}, direction), sample};
    });
    return order;
}

/// The share of a pixel beyond a line whose normal has |x| + |y| = 1.
double area_beyond(Vec2 normal, double offset) {
    const double least = std::min(std::abs(normal.x), std::abs(normal.y));
    const double depth = 0.5 - std::abs(offset);
    const double smaller_part = (depth < least ? depth * depth / (2 * least) : depth - least / 2) / (1 - least);
    return offset > 0 ? smaller_part : 1 - smaller_part;
}

} // namespace

std::vector<std::uint64_t> half_plane_masks() {
    std::vector<std::uint64_t> masks;
    for (int row = 0; row < mask_directions; ++row) {
        // Directions are evenly spaced round the diamond |x| + |y| = 1, which the shader can index without an angle.
        constexpr int half = mask_directions / 2;
        const double x = 1 - 2.0 * (row % half) / half;
        const Vec2 direction{x, 1 - std::abs(x)};
        auto order = samples_along<sample_count>(direction, 19);
        // Reversing, ties included, makes the two sides of a line exact complements.
        if (row >= half) {
            std::ranges::reverse(order);
        }
        masks.push_back(0);
        for (const int sample : order) {
            masks.push_back(masks.back() | std::uint64_t{1} << sample);
        }
    }
    return masks;
}

std::vector<std::uint32_t> edge_masks() {
    std::vector<std::uint32_t> masks;
    for (int row = 0; row < edge_directions; ++row) {
        const double lean = 2.0 * row / (edge_directions - 1) - 1;
        const Vec2 normal{1 - std::abs(lean), -lean};
        // Sample j must be in row j, so the axes change places. Sample 16 is next to the centre.
        const auto order = samples_along<32>(-Vec2{normal.y, normal.x}, 13);
        for (int column = 0; column < edge_offsets; ++column) {
            const double area = area_beyond(normal, static_cast<double>(column) / (edge_offsets - 1) - 0.5);
            std::uint32_t& mask = masks.emplace_back();
            for (const int sample : std::span{order}.first(static_cast<std::size_t>(std::lround(32 * area)))) {
                mask |= 1U << sample;
            }
        }
    }
    return masks;
}

} // namespace curvet::gpu
