#pragma once

#include "curvet/scene/scene.hpp"

#include <string>
#include <vector>

namespace curvet {

struct NamedScene {
    std::string name;
    Scene scene;
};

/// Strokes of the kinds that renderers get wrong. They are translucent, so that double blending shows.
[[nodiscard]] std::vector<NamedScene> hard_cases();

/// The same for fills, and a few paints, masks, blend modes and filters.
[[nodiscard]] std::vector<NamedScene> hard_fills();

/// The same for ribbons, from above and through a camera, and for curves in space.
[[nodiscard]] std::vector<NamedScene> hard_ribbons();

} // namespace curvet
