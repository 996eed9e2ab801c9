#pragma once

#include "curvet/curves/path.hpp"
#include "curvet/formats/json/node.hpp"

#include <initializer_list>
#include <string_view>
#include <vector>

namespace curvet::json {

/// The keys that any type of path may have, and `others`.
[[nodiscard]] std::vector<std::string_view> path_keys(std::initializer_list<std::string_view> others = {});

/// The curve that an object describes. Keys that are not among path_keys() are left to the caller.
[[nodiscard]] Path3 read_path(const Node& node);

[[nodiscard]] double read_signed(const Node& node);

/// [x, y] or [x, y, z].
[[nodiscard]] Vec3 read_point(const Node& node);

} // namespace curvet::json
