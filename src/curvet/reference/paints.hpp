#pragma once

#include "curvet/reference/layer.hpp"

#include <functional>

namespace curvet::reference {

/// The premultiplied colour of the pixel with this centre. Many threads may ask at once.
using ColorField = std::function<glm::vec4(Vec2 centre)>;

/// Draws an artwork on a new layer.
using ArtworkDrawing = std::function<Layer(const Artwork& art, const Affine& to_pixels, const Area& area)>;

/// The paint's colours within `area`, which must not be empty. `path_to_pixels` places the painted shape's paths.
[[nodiscard]] ColorField color_field(const Paint& paint, const Affine& path_to_pixels, const Area& area,
                                     const ArtworkDrawing& draw);

} // namespace curvet::reference
