#pragma once

#include "curvet/scene/camera.hpp"
#include "curvet/scene/group.hpp"
#include "curvet/scene/ribbon.hpp"

#include <vector>

namespace curvet {

/// Shapes in paint order, and the canvas that they are seen on.
struct Scene {
    Vec2 size{0.0}; ///< Of the canvas, in pixels.
    Color background = transparent;
    Affine view{}; ///< From the scene to the canvas, where y points down.
    std::vector<Shape> shapes{};
    /// In the order of their first shapes, each before those inside it. Two are either nested or apart.
    std::vector<Group> groups{};
    /// They lie behind all shapes, as part of the background. They are seen through the camera or else from above.
    std::vector<Ribbon> ribbons{};
    std::optional<Camera> camera{};

    template <Point V> Shape& stroke(const Path<V>& path, const Stroke& style, const Profile<Color>& color = black) {
        return shapes.emplace_back(Shape{.subpaths = {path.mapped(to_3d<V>)}, .stroke = style, .color = color});
    }

    template <Point V> Shape& fill(const Path<V>& path, const Fill& style = {}) {
        return shapes.emplace_back(filled(path, style));
    }

    bool operator==(const Scene&) const = default;
};

/// No number in a scene may be larger, so that products of a few of them stay finite.
inline constexpr double max_magnitude = 1e30;

/// How deeply groups, masks and patterns may lie within one another.
inline constexpr int max_nesting = 256;

/// Throw InputError for a value that is out of range or not a number.
void check(const Stroke& stroke);
void check(const Affine& transform);
void check(const Shape& shape);
void check(const Camera& camera);
void check(const Ribbon& ribbon);
void check(const Scene& scene);

} // namespace curvet
