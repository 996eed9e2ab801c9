#pragma once

#include "curvet/text/font_library.hpp"

namespace curvet {

/// Makes a choice from names as people give them, each a font file or a family. `face` picks from the first, if that is
/// a collection, and relative files lie in `folder`. Throws InputError, with suggestions for an unknown family.
[[nodiscard]] FontChoice choose_fonts(std::span<const std::string> names, FontLibrary& fonts, int face = 0,
                                      const std::filesystem::path& folder = {});

/// Throws InputError unless it is an OpenType tag.
void check_tag(std::string_view tag);

/// Throws InputError if the font has no such axis.
void check_axis(const Font& font, std::string_view tag);

/// From wght=700. Throws InputError.
[[nodiscard]] Variation parse_variation(std::string_view text);

/// From liga=0, -liga, smcp, +smcp or salt=2. Throws InputError.
[[nodiscard]] Feature parse_feature(std::string_view text);

} // namespace curvet
