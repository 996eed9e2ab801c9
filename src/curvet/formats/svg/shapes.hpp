#pragma once

#include "curvet/curves/path.hpp"
#include "curvet/formats/svg/xml.hpp"

#include <string_view>
#include <vector>

namespace curvet::svg {

struct ShapeContext {
    Vec2 viewport{0.0}; ///< In user units, for percentages.
    double font_size = 16;
    double arc_tolerance = 0;
};

[[nodiscard]] bool is_shape(std::string_view element_name);

/// The geometry of a path or basic shape; empty if it draws nothing. Throws InputError.
[[nodiscard]] std::vector<Path3> shape_geometry(const Element& element, const ShapeContext& context);

} // namespace curvet::svg
