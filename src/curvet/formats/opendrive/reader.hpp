#pragma once

#include "curvet/formats/document.hpp"

namespace curvet {

/// The roads of an OpenDRIVE map. Flaws that leave it drawable are warnings. See docs/roads.md.
[[nodiscard]] Document parse_opendrive(std::string_view text, const Origin& origin);

} // namespace curvet
