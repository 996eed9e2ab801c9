#pragma once

#include "curvet/formats/read_options.hpp"
#include "curvet/scene/scene.hpp"

#include <filesystem>
#include <string_view>

namespace curvet {

/// Reads any format, with roads as their plan; "-" is standard input. Throws InputError with the file and line.
[[nodiscard]] Scene read_scene(const std::filesystem::path& path, const ReadOptions& options = {});

/// The same for text in memory. The format is that of the name's extension, or else what the text starts like.
[[nodiscard]] Scene parse_scene(std::string_view text, const Origin& origin);

} // namespace curvet
