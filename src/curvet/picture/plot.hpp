#pragma once

#include "curvet/road/road.hpp"
#include "curvet/scene/scene.hpp"

namespace curvet {

/// Charts of curvature, height and safe speed against the station. A design speed is drawn as a level on the last.
[[nodiscard]] Scene plot_of(const Road& road, std::string_view title, std::optional<double> design_speed = {});

} // namespace curvet
