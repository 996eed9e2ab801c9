#pragma once

#include "curvet/formats/svg/path_builder.hpp"

#include <string_view>

namespace curvet::svg {

/// Runs the commands of a `d` attribute, as browsers do: up to the first that is not valid.
void parse_path_data(std::string_view text, PathBuilder& builder);

} // namespace curvet::svg
