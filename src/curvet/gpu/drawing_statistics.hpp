#pragma once

#include <cstddef>

namespace curvet {

struct DrawingStatistics {
    std::size_t patches = 0;
    std::size_t draw_calls = 0;     ///< Of shapes, in the last picture.
    std::size_t preparations = 0;   ///< How often the CPU has chopped the whole scene into pieces.
    std::size_t uploaded_bytes = 0; ///< Of geometry and images, in all.
};

} // namespace curvet
