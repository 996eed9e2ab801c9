#pragma once

#include "curvet/validate/check.hpp"
#include "curvet/validate/driver/tessellator.hpp"

namespace curvet::driver {

/// Checks that many patches in one draw come out as they do alone, numbered and in order. A failure gives the fewest
/// patches that show it.
[[nodiscard]] Subject check_large_draws(const Tessellator& tessellator);

} // namespace curvet::driver
