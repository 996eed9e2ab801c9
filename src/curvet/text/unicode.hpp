#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace curvet {

/// Throws InputError if the text is not UTF-8.
[[nodiscard]] std::u32string decode_utf8(std::string_view text);

/// As in "no font has U+0378, U+0379". A long list is cut short.
[[nodiscard]] std::string describe_missing(const std::set<char32_t>& characters);

/// Of a paragraph. `automatic` takes it from the first letter.
enum class Direction : std::uint8_t { automatic, ltr, rtl };
inline constexpr std::array<std::string_view, 3> direction_names{"auto", "ltr", "rtl"};

} // namespace curvet

namespace curvet::text {

/// Joiners, direction marks, variation selectors and the like, which need no glyph.
[[nodiscard]] bool is_invisible(char32_t character);
/// Spaces, and what is invisible.
[[nodiscard]] bool is_blank(char32_t character);
/// Whether a cluster is meant to be a coloured picture.
[[nodiscard]] bool is_emoji(std::u32string_view cluster);
/// Whether the letters of a script join, so that they must not be spaced out.
[[nodiscard]] bool is_joined(std::uint32_t script);

/// The ISO 15924 tag of each character. Punctuation and marks take that of the letters before them.
[[nodiscard]] std::vector<std::uint32_t> scripts_of(std::u32string_view text);

/// By Unicode's bidirectional algorithm.
struct Embedding {
    std::vector<signed char> levels; ///< Of each character. An odd one runs right to left.
    bool right_to_left = false;      ///< Of the paragraph.
};
[[nodiscard]] Embedding embedding_of(std::u32string_view text, Direction direction);

} // namespace curvet::text
