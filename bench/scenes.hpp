#pragma once

#include "curvet/scene/scene.hpp"

#include <array>
#include <cstdint>
#include <string_view>

namespace curvet::bench {

inline constexpr Vec2 canvas{1920, 1080};
inline constexpr std::array<std::string_view, 4> scene_names{"thin", "thick", "splines", "page"};

/// One of the benchmark scenes, with `share` times its usual number of paths. See docs/performance.md.
[[nodiscard]] Scene make_scene(std::string_view name, std::uint32_t seed, double share = 1);

} // namespace curvet::bench
