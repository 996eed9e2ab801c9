#pragma once

#include "curvet/formats/svg/style.hpp"

#include <variant>

namespace curvet::svg {

struct DropShadow {
    Blur blur{};
    Offset offset{};
    ColorValue color{.current = true};
};

/// The address of a <filter>, or one of CSS's own functions.
using FilterFunction = std::variant<std::string_view, Blur, ColorMatrix, DropShadow>;

/// The value of the `filter` property. Empty if it is not valid.
[[nodiscard]] std::vector<FilterFunction> parse_filter_functions(std::string_view text, const Units& units);

} // namespace curvet::svg
