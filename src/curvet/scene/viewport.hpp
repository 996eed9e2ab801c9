#pragma once

#include "curvet/scene/scene.hpp"

#include <glm/vec2.hpp>

#include <optional>
#include <span>

namespace curvet {

inline constexpr int max_picture_side = 65'536;
inline constexpr double max_picture_pixels = 1 << 30;

/// A picture of a scene: its size, and where the scene lies on it.
struct Viewport {
    glm::ivec2 size{0};
    Affine transform{};             ///< From the scene to pixels.
    std::optional<Camera> camera{}; ///< If set, it takes the place of the scene's.
};

/// One of width and height keeps the aspect ratio. With both, the canvas is fitted inside and centred. The scale
/// multiplies the result.
struct SizeRequest {
    std::optional<int> width{};
    std::optional<int> height{};
    double scale = 1;
};

/// The scene's canvas at the requested size. Throws InputError if the picture would be empty or too large.
[[nodiscard]] Viewport viewport_of(const Scene& scene, const SizeRequest& request = {});

/// Throws InputError if the picture is empty or too large, or its transform is not finite.
void check(const Viewport& viewport);

/// Throws InputError if a stroke is so wide in this view that doubles cannot place its edge within a pixel.
void check_widths(std::span<const Shape> shapes, const Viewport& viewport);

} // namespace curvet
