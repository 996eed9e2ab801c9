#pragma once

#include "curvet/scene/image.hpp"

#include <filesystem>
#include <string>

namespace curvet {

/// Straight-alpha RGBA.
[[nodiscard]] std::string encode_png(const Image& image);

/// As write_file() does.
void write_png(const std::filesystem::path& path, const Image& image);

} // namespace curvet
