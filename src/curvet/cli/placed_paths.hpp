#pragma once

#include "curvet/scene/projection.hpp"

#include <cstddef>

namespace curvet::cli {

/// Calls `visit(number, path)` for each subpath, in the scene's units. These are the numbers that commands print.
template <class Visit> void for_each_placed_path(const Scene& scene, const Visit& visit) {
    std::size_t number = 0;
    for (const Shape& shape : scene.shapes) {
        for (const Path3& subpath : shape.subpaths) {
            visit(number++, placed(subpath, shape.transform));
        }
    }
}

} // namespace curvet::cli
