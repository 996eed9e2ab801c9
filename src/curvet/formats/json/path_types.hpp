#pragma once

#include <span>
#include <string_view>

namespace curvet::json {

/// What a path's "type" may be.
[[nodiscard]] std::span<const std::string_view> path_type_names();

/// False for a key that only other types of path have.
[[nodiscard]] bool path_type_allows(std::string_view type, std::string_view key);

} // namespace curvet::json
