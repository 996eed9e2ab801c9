#pragma once

#include "curvet/scene/image.hpp"

#include <cstddef>
#include <string_view>

namespace curvet {

inline constexpr std::size_t max_image_pixels = 1 << 26;

/// Whether the bytes start as a PNG, JPEG, WebP or GIF does.
[[nodiscard]] bool is_image(std::string_view bytes);

/// Decodes a PNG, JPEG, WebP or the first frame of a GIF. A JPEG is turned as its EXIF orientation says. Colour
/// profiles are ignored. Throws InputError.
[[nodiscard]] Image decode_image(std::string_view bytes);

} // namespace curvet
