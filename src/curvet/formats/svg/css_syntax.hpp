#pragma once

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace curvet::svg {

/// Whether the text is the keyword in any letter case. The keyword is given in lower case.
[[nodiscard]] bool is_keyword(std::string_view text, std::string_view keyword);
[[nodiscard]] bool is_any_keyword(std::string_view text, std::initializer_list<std::string_view> keywords);

/// The enumerator that the text names.
template <class Enum>
[[nodiscard]] std::optional<Enum> parse_keyword(std::string_view text, std::span<const std::string_view> names) {
    const auto found = std::ranges::find_if(names, [&](std::string_view name) { return is_keyword(text, name); });
    return found == names.end() ? std::nullopt : std::optional{static_cast<Enum>(found - names.begin())};
}

/// The value of the keyword that the text is.
template <class Value>
[[nodiscard]] std::optional<Value> named_value(std::string_view text,
                                               std::initializer_list<std::pair<std::string_view, Value>> values) {
    const auto* found = std::ranges::find_if(values, [&](const auto& value) { return is_keyword(text, value.first); });
    return found == values.end() ? std::nullopt : std::optional{found->second};
}

/// The place of the first of `stops` that is outside all brackets and quotes, or the text's size.
[[nodiscard]] std::size_t find_outside(std::string_view text, std::string_view stops);

/// Removes and returns the text before that place, and removes the stop too.
std::string_view take_outside(std::string_view& text, std::string_view stops);

/// The parts between blanks and commas that are outside brackets and quotes.
[[nodiscard]] std::vector<std::string_view> split_words(std::string_view text);

[[nodiscard]] std::string without_comments(std::string_view css);
[[nodiscard]] std::string_view unquoted(std::string_view text);

struct Call {
    std::string_view name;
    std::string_view arguments;
};

/// Removes `name(arguments)` from the front of the text, with the blanks and commas after it.
[[nodiscard]] std::optional<Call> take_call(std::string_view& text);

/// Removes `url(address)` from the front of the text, and returns the address.
[[nodiscard]] std::optional<std::string_view> take_url(std::string_view& text);

} // namespace curvet::svg
