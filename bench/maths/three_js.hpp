#pragma once

#include "curvet/curves/path.hpp"

#include <string>
#include <vector>

namespace curvet::bench {

struct ThreeJsRun {
    std::string name;
    double nanoseconds = 0;
    std::vector<Vec2> points; ///< Each share of the first path, then of the second, and so on.
};

/// Times getPointAt under Node.js, on the centripetal splines through the knots of `paths`.
[[nodiscard]] ThreeJsRun run_three_js(const std::vector<Path2>& paths, const std::vector<double>& shares);

} // namespace curvet::bench
