#pragma once

#include "curvet/formats/json/node.hpp"
#include "curvet/scene/scene.hpp"

namespace curvet::json {

/// One entry of "paths".
struct ShapeEntry {
    Shape shape;
    bool needs_default_width = false;
    bool has_fill = false;
};

[[nodiscard]] ShapeEntry read_shape(const Node& node);
[[nodiscard]] Color read_color(const Node& node);
[[nodiscard]] Affine read_matrix(const Node& node);

} // namespace curvet::json
