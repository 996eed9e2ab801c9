#include "curvet/gpu/mask_table.hpp"

#include "curvet/curves/point.hpp"
#include "curvet/gpu/patch.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <span>

namespace curvet::gpu {
namespace {

/// The sample of a fill in each row lies in this column. They were found by annealing, to be well apart with no line
/// through many: a lattice has such lines, and a spike of no width along one would cover all their samples.
constexpr std::array edge_sample_columns{17, 11, 2,  25, 20, 8,  14, 30, 3, 24, 19, 12, 7,  28, 1, 15,
                                         21, 5,  26, 10, 16, 31, 22, 4,  9, 27, 18, 0,  13, 23, 6, 29};

template <std::size_t Count, class Position> std::array<int, Count> samples_along(Vec2 direction, Position position) {
    std::array<int, Count> order{};
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](int sample) { return std::pair{glm::dot(position(sample), direction), sample}; });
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
    // A lattice with one sample in each row and column. The step of 19 keeps samples well apart.
    const auto position = [](int sample) { return Vec2{sample, sample * 19 % sample_count}; };
    std::vector<std::uint64_t> masks;
    for (int row = 0; row < mask_directions; ++row) {
        // Directions are evenly spaced round the diamond |x| + |y| = 1, which the shader can index without an angle.
        constexpr int half = mask_directions / 2;
        const double x = 1 - 2.0 * (row % half) / half;
        const Vec2 direction{x, 1 - std::abs(x)};
        auto order = samples_along<sample_count>(direction, position);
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
    const auto position = [](int sample) {
        return Vec2{edge_sample_columns.at(static_cast<std::size_t>(sample)), sample};
    };
    std::vector<std::uint32_t> masks;
    for (int row = 0; row < edge_directions; ++row) {
        const double lean = 2.0 * row / (edge_directions - 1) - 1;
        const Vec2 normal{1 - std::abs(lean), -lean};
        const auto order = samples_along<edge_sample_columns.size()>(-normal, position);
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
