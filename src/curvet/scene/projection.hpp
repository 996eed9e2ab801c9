#pragma once

#include "curvet/scene/viewport.hpp"

namespace curvet {

/// With its widths and dashes multiplied.
[[nodiscard]] Stroke scaled(Stroke stroke, double factor);

/// A shape's subpath in space. The transform leaves heights alone.
[[nodiscard]] Path3 placed(const Path3& path, const Affine& transform);

/// Where a camera puts a point in the scene, or nothing if it is nearer than the near plane.
[[nodiscard]] std::optional<Vec2> project(Vec3 point, const Camera& camera);

struct ProjectionOptions {
    double tolerance = 0.02; ///< In pixels. It holds in the picture and for half its size around, and loosens beyond.
    double pen = 1;          ///< Pixels for each unit of the scene, for strokes' widths and dashes.
};

/// Shapes in space as flat ones that show them through the viewport's camera, which must be set. They are cut at its
/// near plane, and come in the order of the depths of their middles, the nearest last. Strokes do not shrink with
/// depth. Throws InputError for a bad viewport, and for a shape with a paint, which has no place in space.
[[nodiscard]] std::vector<Shape> project(std::span<const Shape> shapes, const Viewport& viewport,
                                         const ProjectionOptions& options = {});

} // namespace curvet
