#pragma once

#include "curvet/scene/scene.hpp"

#include <cstdint>

namespace curvet::test {

/// One black fill of up to three paths as in random_scene(), by either rule.
[[nodiscard]] Scene random_fill(std::uint32_t seed);

/// Fills and strokes with every kind of paint, in groups with masks, blend modes and filters, on 128 x 128 pixels.
[[nodiscard]] Scene random_art(std::uint32_t seed);

} // namespace curvet::test
