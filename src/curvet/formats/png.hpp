#pragma once

#include "curvet/scene/image.hpp"

#include <filesystem>

namespace curvet {

/// Writes straight-alpha RGBA, as write_file() does.
void write_png(const std::filesystem::path& path, const Image& image);

} // namespace curvet
