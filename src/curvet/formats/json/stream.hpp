#pragma once

#include "curvet/formats/read_options.hpp"

#include <nlohmann/json.hpp>

#include <functional>
#include <string_view>

namespace curvet::json {

/// Is given the top object as far as it has been read, and one entry of its "paths".
using TakeEntry = std::function<void(const nlohmann::json& top, const nlohmann::json& entry)>;

/// Parses a scene file, but hands over each entry of its "paths" instead of keeping it, since as JSON values they need
/// ten times the memory. Throws ValueError, or the library's exception for text that is not JSON.
[[nodiscard]] nlohmann::json parse_streaming(std::string_view text, const TakeEntry& take);

/// Runs `read`, and turns those two exceptions into an InputError with the file and line.
void with_lines(std::string_view text, const Origin& origin, const std::function<void()>& read);

} // namespace curvet::json
