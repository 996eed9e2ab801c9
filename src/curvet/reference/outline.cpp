#include "curvet/reference/outline.hpp"

#include <algorithm>
#include <utility>

namespace curvet::reference {

void Outline::add_edge(Vec2 from, Vec2 to, int winding) {
    if (from.y > to.y) {
        std::swap(from, to);
        winding = -winding;
    }
    const double height = picture_size_.y;
    if (winding == 0 || !(to.y > 0 && from.y < height)) {
        return;
    }
    // A level edge crosses no scan line, but it is kept to tell the sampler where the picture changes.
    const double x_per_y = to.y > from.y ? (to.x - from.x) / (to.y - from.y) : HUGE_VAL;
    const Edge edge{from.y, to.y, from.x, x_per_y, winding, static_cast<std::uint32_t>(colors_.size() - 1)};
    const auto first = static_cast<std::size_t>(std::max(from.y, 0.0) / band_height);
    const auto last = static_cast<std::size_t>(std::min(to.y, height - 1) / band_height);
    bands_.resize(std::max(bands_.size(), last + 1));
    for (std::size_t band = first; band <= last; ++band) {
        bands_[band].push_back(edge);
    }
}

} // namespace curvet::reference
