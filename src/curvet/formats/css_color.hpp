#pragma once

#include "curvet/scene/color.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace curvet {

/// A CSS name, #rgb[a], #rrggbb[aa], rgb[a](), hsl[a](), hwb(), [ok]lab(), [ok]lch(), or color() in srgb, srgb-linear
/// or display-p3. A colour outside sRGB is clipped to it.
[[nodiscard]] std::optional<Color> try_parse_color(std::string_view text);

/// The same, but throws InputError.
[[nodiscard]] Color parse_color(std::string_view text);

/// Text that parses to exactly this colour.
[[nodiscard]] std::string format_color(Color color);

} // namespace curvet
