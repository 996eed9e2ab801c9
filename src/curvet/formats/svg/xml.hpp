#pragma once

#include "curvet/formats/read_options.hpp"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace curvet::svg {

struct Element {
    /// Without the namespace if that is SVG's or there is none; otherwise "namespace name".
    std::string name;
    std::size_t line = 0;
    std::vector<std::pair<std::string, std::string>> attributes{};
    std::vector<Element> children{};
    bool has_text = false;

    [[nodiscard]] std::optional<std::string_view> attribute(std::string_view key) const;
};

/// The root element. Entities declared in the file are expanded, and nothing outside it is read.
[[nodiscard]] Element parse_xml(std::string_view text, const Origin& origin);

} // namespace curvet::svg
