#pragma once

#include "curvet/formats/svg/site.hpp"
#include "curvet/formats/svg/style.hpp"

namespace curvet::svg {

/// The element's list of filters as one, in its user space. `ink` holds all that the element paints.
/// Nothing means that the element is not shown.
[[nodiscard]] Shared<Filter> read_filter(const Element& element, const Style& style, const Site& site, const Box2& ink);

} // namespace curvet::svg
