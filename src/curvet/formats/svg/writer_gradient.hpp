#pragma once

#include "curvet/scene/paint.hpp"

#include <string>

namespace curvet::svg_writer {

[[nodiscard]] std::string gradient_element(const LinearGradient& gradient, std::string_view id,
                                           const Affine& transform);

/// One of its circles must have a radius.
[[nodiscard]] std::string gradient_element(RadialGradient gradient, std::string_view id, const Affine& transform);

} // namespace curvet::svg_writer
