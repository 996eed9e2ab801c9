#pragma once

#include "curvet/scene/image.hpp"

#include <string_view>

namespace curvet {

/// The image turned and flipped as a JPEG's APP1 segment says, or unchanged if that has no EXIF orientation.
[[nodiscard]] Image upright(Image image, std::string_view segment);

} // namespace curvet
