#pragma once

#include "curvet/formats/json/definitions.hpp"

namespace curvet::json {

[[nodiscard]] Paint read_paint(const Node& node, Definitions& definitions);

} // namespace curvet::json
