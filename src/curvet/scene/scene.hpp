#pragma once

#include "curvet/curves/path.hpp"
#include "curvet/scene/affine.hpp"
#include "curvet/scene/color.hpp"
#include "curvet/scene/stroke.hpp"

#include <vector>

namespace curvet {

/// Subpaths that are painted as one: they cover a pixel once, however they overlap. They are drawn from above.
struct Shape {
    std::vector<Path3> subpaths{};
    Stroke stroke{};
    Profile<Color> color = black; ///< Where a stroke of several colours overlaps itself, the earlier part shows.
    Affine transform{};           ///< Into the scene. It carries the pen with it.

    bool operator==(const Shape&) const = default;
};

/// Shapes in paint order, and the canvas that they are seen on.
struct Scene {
    Vec2 size{0.0}; ///< Of the canvas, in pixels.
    Color background = transparent;
    Affine view{}; ///< From the scene to the canvas, where y points down.
    std::vector<Shape> shapes{};

    template <Point V> Shape& stroke(const Path<V>& path, const Stroke& style, const Profile<Color>& color = black) {
        return shapes.emplace_back(Shape{.subpaths = {path.mapped(to_3d<V>)}, .stroke = style, .color = color});
    }

    bool operator==(const Scene&) const = default;
};

/// No number in a scene may be larger, so that products of a few of them stay finite.
inline constexpr double max_magnitude = 1e30;

/// Throw InputError for a value that is out of range or not a number.
void check(const Stroke& stroke);
void check(const Affine& transform);
void check(const Shape& shape);
void check(const Scene& scene);

} // namespace curvet
