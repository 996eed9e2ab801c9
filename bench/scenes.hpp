#pragma once

#include "curvet/scene/scene.hpp"

#include <array>
#include <cstdint>
#include <string_view>

namespace curvet::bench {

inline constexpr std::array<std::string_view, 3> scene_names{"thin", "thick", "splines"};

/// One of the benchmark scenes, with `share` times its usual number of paths. See docs/performance.md.
[[nodiscard]] Scene make_scene(std::string_view name, std::uint32_t seed, double share = 1);

} // namespace curvet::bench
