#pragma once

#include "curvet/scene/scene.hpp"

#include <optional>

namespace curvet {

/// The box around a shape's centre lines, in the scene.
[[nodiscard]] Box2 bounds(const Shape& shape);

/// The box around everything that the scene paints, after its filters and masks. It may be larger than needed.
/// Throws InputError for groups that cannot be drawn.
[[nodiscard]] Box2 ink_bounds(const Scene& scene);

struct FitOptions {
    /// Sides of the canvas that are given. With neither, the longer one is 1024 pixels.
    std::optional<double> width{};
    std::optional<double> height{};
    bool y_up = false;
};

/// Sets the scene's size and view so that all of its ink shows, with a margin.
void fit_canvas(Scene& scene, const FitOptions& options = {});

} // namespace curvet
