#pragma once

#include "curvet/scene/color.hpp"

#include <string>
#include <string_view>

namespace curvet {

/// A CSS name, #rgb, #rgba, #rrggbb, #rrggbbaa, rgb(), rgba(), hsl() or hsla(). Throws InputError.
[[nodiscard]] Color parse_color(std::string_view text);

/// Text that parses to exactly this colour.
[[nodiscard]] std::string format_color(Color color);

} // namespace curvet
