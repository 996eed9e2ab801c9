#pragma once

#include "curvet/formats/read_options.hpp"
#include "curvet/scene/scene.hpp"

#include <string_view>

namespace curvet {

inline constexpr int scene_file_version = 1;

/// The scene file, as docs/scene.schema.json describes it.
[[nodiscard]] Scene parse_scene_json(std::string_view text, const Origin& origin);

} // namespace curvet
