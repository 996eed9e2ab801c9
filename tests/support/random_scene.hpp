#pragma once

#include "curvet/scene/scene.hpp"

#include <cstdint>

namespace curvet::test {

/// One black path of any kind, in any style, under any transform, on 128 x 128 pixels. Many are degenerate.
[[nodiscard]] Scene random_scene(std::uint32_t seed);

} // namespace curvet::test
