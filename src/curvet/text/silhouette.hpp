#pragma once

#include "curvet/curves/path.hpp"

#include <vector>

namespace curvet::text {

/// The edge of what closed contours fill under the nonzero rule, for stroking: their parts that lie inside are left
/// out. It works in ems, and may miss detail below 1/1000. A contour that meets no other is returned as it is.
[[nodiscard]] std::vector<Path3> silhouette(const std::vector<Path3>& contours);

} // namespace curvet::text
