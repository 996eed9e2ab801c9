#pragma once

#include "curvet/curves/path.hpp"
#include "curvet/scene/paint.hpp"
#include "curvet/scene/stroke.hpp"

#include <optional>
#include <vector>

namespace curvet {

enum class FillRule : std::uint8_t { nonzero, evenodd };
inline constexpr std::array<std::string_view, 2> fill_rule_names{"nonzero", "evenodd"};

/// The inside of a shape. An open subpath counts as closed by a straight line.
struct Fill {
    Color color = black;
    FillRule rule = FillRule::nonzero;
    bool crisp = false;    ///< A pixel is in or out by its centre, so that fills which abut leave no seam.
    Shared<Paint> paint{}; ///< If set, it is used instead of `color`, whose alpha still fades it.

    bool operator==(const Fill&) const = default;
};

/// Subpaths that are painted as one: first the fill, then the stroke. Each covers a pixel once, however the subpaths
/// overlap. They are drawn from above.
struct Shape {
    std::vector<Path3> subpaths{};
    Stroke stroke{};
    Profile<Color> color = black; ///< Of the stroke. Where one of several colours overlaps itself, the earlier shows.
    Affine transform{};           ///< Into the scene. It carries the pen and the paints with it.
    std::optional<Fill> fill{};
    Shared<Paint> stroke_paint{}; ///< If set, it is used instead of `color`, whose alpha still fades it.

    bool operator==(const Shape&) const = default;
};

/// A shape with a fill and no stroke.
template <Point V> [[nodiscard]] Shape filled(const Path<V>& path, const Fill& fill = {}) {
    return {.subpaths = {path.mapped(to_3d<V>)}, .stroke = {.width = 0.0}, .fill = fill};
}

/// The closed path around a box.
[[nodiscard]] inline Path2 rectangle(const Box2& box) {
    return polyline<Vec2>({box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}, true);
}

} // namespace curvet
