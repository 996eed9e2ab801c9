#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace curvet {

inline constexpr std::string_view white_space = " \t\r\n\f";

[[nodiscard]] std::string_view trim(std::string_view text, std::string_view unwanted = white_space);
[[nodiscard]] std::string lower_case(std::string_view text);

/// Removes and returns the text before the first `separator`, or all of it, and removes the separator too.
std::string_view take_until(std::string_view& text, char separator);

/// Removes a finite decimal number from the front of the text, if it starts with one.
[[nodiscard]] std::optional<double> take_number(std::string_view& text);

/// The number that is the whole text.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

/// In degrees, from a bare number or one with a CSS unit of angle.
[[nodiscard]] std::optional<double> parse_degrees(std::string_view text);

/// The text in quotes for a message, shortened and with control characters replaced.
[[nodiscard]] std::string quote(std::string_view text);

/// The candidate that takes the fewest edits to reach. There must be one.
[[nodiscard]] std::string_view nearest_word(std::string_view word, std::span<const std::string_view> candidates);

} // namespace curvet
