#pragma once

#include "curvet/formats/svg/xml.hpp"
#include "curvet/scene/shared.hpp"

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace curvet::svg {

struct Selector;

/// One simple selector.
struct Condition {
    enum class Kind : std::uint8_t { name, attribute, position, any_of, none_of, root, empty, never };

    Kind kind = Kind::never;
    std::string key{};   ///< The name of the element or attribute.
    std::string value{}; ///< What the attribute is compared with.
    char comparison = 0; ///< The first character of the operator; 0 if the attribute need only be there.
    bool any_case = false;
    /// A position, counted from 1, must be step * n + first for some n >= 0.
    long step = 0;
    long first = 1;
    bool from_end = false;
    bool of_type = false;
    Shared<std::vector<Selector>> alternatives{};
};

/// The conditions on one element.
struct Compound {
    char combinator = ' '; ///< How it lies to the compound before it: ' ', '>', '+' or '~'.
    std::vector<Condition> conditions{};
};

/// The counts of ids, of classes and the like, and of element names.
using Specificity = std::array<int, 3>;

struct Selector {
    std::vector<Compound> compounds{};
    Specificity specificity{};
};

/// Empty if any in the list is not valid.
[[nodiscard]] std::vector<Selector> parse_selectors(std::string_view list);

/// States such as :hover never match. The work is charged to the element's document.
[[nodiscard]] bool matches(const Selector& selector, const Element& element);

} // namespace curvet::svg
