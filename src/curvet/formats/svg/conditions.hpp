#pragma once

#include "curvet/formats/svg/xml.hpp"

namespace curvet::svg {

/// Whether its requiredExtensions, requiredFeatures and systemLanguage allow it. The language is always English, so
/// that a file looks the same on every machine.
[[nodiscard]] bool meets_conditions(const Element& element);

} // namespace curvet::svg
