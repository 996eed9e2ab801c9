#include "curvet/scene/pattern_raster.hpp"

#include <algorithm>
#include <cmath>

namespace curvet {
namespace {

constexpr double max_side = 4096;

/// A stretch of the image along one axis, and where in a tile it starts.
struct Stretch {
    int corner = 0;
    int length = 0;
    double in_tile = 0;
};

struct Axis {
    double scale = 1;  ///< From the tile to the image.
    double origin = 0; ///< Of the image, in its pixels from the first tile's corner.
    std::vector<Stretch> stretches{};
};

/// `low` and `high` bound what shows, in the tile's units.
Axis lay_out(double tile, double scale, double low, double high) {
    scale = std::min(scale, (max_side - 4) / std::min(tile, high - low));
    const double period = std::max(std::round(tile * scale), 1.0);
    scale = period / tile;
    const double first = std::floor(low * scale) - 1;
    const double length = std::min(std::ceil(high * scale) + 1 - first, max_side);
    if (period <= length) {
        return {scale, std::floor(first / period) * period, {{.length = static_cast<int>(period)}}};
    }
    const double in_tile = first - std::floor(first / period) * period;
    const auto before_seam = static_cast<int>(std::clamp(period - in_tile, 1.0, length));
    Axis axis{scale, first, {{.length = before_seam, .in_tile = in_tile}}};
    if (before_seam < length) {
        axis.stretches.push_back({.corner = before_seam, .length = static_cast<int>(length) - before_seam});
    }
    return axis;
}

} // namespace

PatternRaster rasterise(const Pattern& pattern, const Affine& to_pixels, const Box2& area) {
    const Affine to_tile = to_pixels.inverse();
    const Box2 shown = to_tile(area);
    const Axis x = lay_out(pattern.size.x, glm::length(to_pixels.linear[0]), shown.min.x, shown.max.x);
    const Axis y = lay_out(pattern.size.y, glm::length(to_pixels.linear[1]), shown.min.y, shown.max.y);
    const Affine scale = Affine::scale({x.scale, y.scale});
    PatternRaster raster{.from_pixels = Affine::translate({-x.origin, -y.origin}) * scale * to_tile, .pieces = {}};
    for (const Stretch& row : y.stretches) {
        for (const Stretch& column : x.stretches) {
            const Viewport view{{column.length, row.length},
                                Affine::translate({-column.in_tile, -row.in_tile}) * scale * pattern.view};
            raster.pieces.push_back({view, {column.corner, row.corner}});
            raster.size = raster.pieces.back().corner + view.size;
        }
    }
    return raster;
}

} // namespace curvet
