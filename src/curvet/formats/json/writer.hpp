#pragma once

#include "curvet/formats/document.hpp"

#include <string>

namespace curvet {

/// A scene file of Bézier paths that reads back as exactly this scene. Throws InputError for a bad scene.
[[nodiscard]] std::string format_scene_json(const Scene& scene);

/// The same with roads, whose centre lines become Béziers to within 0.01 mm. Plain waypoints become a stroked path.
[[nodiscard]] std::string format_document_json(const Document& document);

} // namespace curvet
