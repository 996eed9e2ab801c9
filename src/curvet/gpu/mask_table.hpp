#pragma once

#include <cstdint>
#include <vector>

namespace curvet::gpu {

/// The masks that shaders/coverage.glsl looks up. Entry k of a direction's row holds the k samples of a pixel that lie
/// furthest against that direction, so a half-plane's mask can have exactly as many samples as its area calls for.
[[nodiscard]] std::vector<std::uint64_t> half_plane_masks();

} // namespace curvet::gpu
