#pragma once

#include "curvet/formats/json/node.hpp"
#include "curvet/scene/filter.hpp"

namespace curvet::json {

[[nodiscard]] Filter read_filter(const Node& node);

} // namespace curvet::json
