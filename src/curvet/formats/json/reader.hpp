#pragma once

#include "curvet/formats/document.hpp"

#include <string_view>

namespace curvet {

inline constexpr int scene_file_version = 1;

/// The scene file, as docs/scene.schema.json describes it.
[[nodiscard]] Document parse_scene_json(std::string_view text, const Origin& origin);

} // namespace curvet
