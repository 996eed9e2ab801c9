#include "curvet/formats/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>
#include <vector>

namespace curvet {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 0; j < b.size(); ++j) {
            // A change costs as much as a removal and an insertion, so that a word is near its own abbreviation.
            const std::size_t best = std::min({row[j] + 1, row[j + 1] + 1, diagonal + (letter == b[j] ? 0 : 2)});
            diagonal = std::exchange(row[j + 1], best);
        }
    }
    return row.back();
}

} // namespace

std::string_view trim(std::string_view text, std::string_view unwanted) {
    text.remove_prefix(std::min(text.find_first_not_of(unwanted), text.size()));
    return text.substr(0, text.find_last_not_of(unwanted) + 1);
}

std::string lower_case(std::string_view text) {
    std::string lower{text};
    for (char& letter : lower) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return lower;
}

std::string_view take_until(std::string_view& text, char separator) {
    const std::string_view taken = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(taken.size() + 1, text.size()));
    return taken;
}

std::optional<double> take_number(std::string_view& text) {
    const std::string_view digits = text.substr(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
    double value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error != std::errc{} || !std::isfinite(value)) {
        return {};
    }
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return value;
}

std::optional<double> parse_number(std::string_view text) {
    const std::optional<double> value = take_number(text);
    return text.empty() ? value : std::nullopt;
}

std::optional<double> parse_degrees(std::string_view text) {
    using Unit = std::pair<std::string_view, double>;
    constexpr auto units =
        std::to_array<Unit>({{"", 1}, {"deg", 1}, {"grad", 0.9}, {"rad", 180 / std::numbers::pi}, {"turn", 360}});
    const std::optional<double> number = take_number(text);
    const auto* unit = std::ranges::find(units, lower_case(text), &Unit::first);
    return number && unit != units.end() ? std::optional{*number * unit->second} : std::nullopt;
}

std::string quote(std::string_view text) {
    constexpr std::size_t longest = 40;
    std::string shown{text.substr(0, longest)};
    std::ranges::replace_if(shown, [](unsigned char letter) { return letter < ' '; }, ' ');
    return "'" + shown + (text.size() > longest ? "...'" : "'");
}

std::string_view nearest_word(std::string_view word, std::span<const std::string_view> candidates) {
    const std::string lower = lower_case(word.substr(0, 100));
    return *std::ranges::min_element(candidates, {},
                                     [&](std::string_view known) { return edit_distance(lower, known); });
}

} // namespace curvet
