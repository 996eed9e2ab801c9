#pragma once

#include "curvet/validate/check.hpp"
#include "curvet/validate/driver/tessellator.hpp"

#include <vector>

namespace curvet::driver {

/// Checks a tessellator against the Vulkan specification. What that leaves free raises no alarm.
[[nodiscard]] std::vector<Subject> validate(const Tessellator& tessellator);

} // namespace curvet::driver
