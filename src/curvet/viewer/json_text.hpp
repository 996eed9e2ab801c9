#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>

namespace curvet::viewer {

/// The text of a JSON object, changed as little as possible to hold `value`. What is the same keeps its order, its
/// spacing and the spelling of its numbers.
[[nodiscard]] std::string rewrite(std::string_view text, const nlohmann::json& value);

} // namespace curvet::viewer
