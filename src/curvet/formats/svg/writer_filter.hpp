#pragma once

#include "curvet/scene/filter.hpp"

#include <string>

namespace curvet::svg_writer {

/// A `filter` element in the filter's own coordinates, with `region` in place of its own.
[[nodiscard]] std::string filter_element(const Filter& filter, std::string_view id, const Box2& region);

} // namespace curvet::svg_writer
