#pragma once

#include "curvet/scene/scene.hpp"

#include <string>

namespace curvet {

/// A scene file of Bézier paths that reads back as exactly this scene. Throws InputError for a bad scene.
[[nodiscard]] std::string format_scene_json(const Scene& scene);

} // namespace curvet
