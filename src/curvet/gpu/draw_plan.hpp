#pragma once

#include "curvet/gpu/geometry.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace curvet::gpu {

// Hardware that orders fragments draws a whole scene with one call. Other devices need it divided, and this plans how.

/// Lavapipe's indices wrap when one draw makes more tessellated vertices than this.
inline constexpr std::uint32_t max_vertices_per_draw = 65'535;

struct DrawRules {
    bool limit_vertices = false;
    /// For software devices, which run all of a shader whatever its branches: only the depth test can skip a pixel.
    bool seal = false;
    bool one_path_at_a_time = false;

    [[nodiscard]] bool any() const { return limit_vertices || seal || one_path_at_a_time; }
};

/// Draws with nothing between them. With `one_path_at_a_time` they share a path.
struct DrawGroup {
    std::vector<IndexRange> draws{};
    bool seal_first = false; ///< Opaque pixels are to be marked before these draws.
};

struct DrawPlan {
    std::vector<std::uint32_t> indices; ///< Of patches.
    std::vector<DrawGroup> groups;
};

/// The patches in these ranges that can touch the picture, in their order.
[[nodiscard]] DrawPlan plan_draws(std::span<const Patch> patches, std::span<const IndexRange> ranges,
                                  const Frame& frame, DrawRules rules);

} // namespace curvet::gpu
