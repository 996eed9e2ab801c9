#pragma once

#include <cstdint>
#include <vector>

namespace curvet::gpu {

/// The masks that shaders/coverage.glsl looks up. Entry k of a direction's row holds the k samples of a pixel that lie
/// furthest against that direction, so a half-plane's mask can have exactly as many samples as its area calls for.
[[nodiscard]] std::vector<std::uint64_t> half_plane_masks();

/// For fills: the samples, of 32, that lie furthest to the right of a line, as many as its area calls for. A row has
/// the normal (1 - |s|, -s), for s from -1 to 1, and its entries are for offsets from the pixel's centre of -1/2 to
/// 1/2. Sample j is in the jth row of the pixel.
[[nodiscard]] std::vector<std::uint32_t> edge_masks();

} // namespace curvet::gpu
