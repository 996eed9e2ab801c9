#pragma once

#include "curvet/formats/json/node.hpp"
#include "curvet/scene/scene.hpp"

namespace curvet::json {

[[nodiscard]] Ribbon read_ribbon(const Node& node);
[[nodiscard]] Camera read_camera(const Node& node);

/// The scene's "camera" and "ribbons", if it has them, as members of an object with a comma after each.
[[nodiscard]] std::string format_ribbons(const Scene& scene);

} // namespace curvet::json
