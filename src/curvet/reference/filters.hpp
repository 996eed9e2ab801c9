#pragma once

#include "curvet/reference/layer.hpp"
#include "curvet/scene/content.hpp"

namespace curvet::reference {

/// The filter's result within `area`. `draw` gives the picture of `source`, wherever and however finely the steps ask
/// for it. `to_pixels` takes the scene to the picture. Throws InputError if that would be too much work.
[[nodiscard]] Layer filtered(const Filter& filter, const Content& source, const Drawing& draw, const Affine& to_pixels,
                             const Area& area);

} // namespace curvet::reference
