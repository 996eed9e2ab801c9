#include "curvet/gpu/mask_table.hpp"

#include "curvet/curves/point.hpp"
#include "curvet/gpu/patch.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace curvet::gpu {

std::vector<std::uint64_t> half_plane_masks() {
    // A lattice with one sample in each row and column. The step of 19 keeps samples well apart.
    const auto position = [](int sample) { return Vec2{sample, sample * 19 % sample_count}; };
    std::vector<std::uint64_t> masks;
    for (int row = 0; row < mask_directions; ++row) {
        // Directions are evenly spaced round the diamond |x| + |y| = 1, which the shader can index without an angle.
        constexpr int half = mask_directions / 2;
        const double x = 1 - 2.0 * (row % half) / half;
        const Vec2 direction{x, 1 - std::abs(x)};
        std::array<int, sample_count> order{};
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, {},
                          [&](int sample) { return std::pair{glm::dot(position(sample), direction), sample}; });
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

} // namespace curvet::gpu
