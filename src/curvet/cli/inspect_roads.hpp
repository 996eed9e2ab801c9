#pragma once

#include "curvet/cli/command.hpp"
#include "curvet/road/findings.hpp"

#include <span>

// What `inspect` says of a road, beyond what it says of any path.
namespace curvet::cli {

/// Changes the measures of a road's centre_path() into those of the road. `in_plan` asks for the radius in plan.
void add_road_measures(Json& path, const Road& road, std::span<const RoadFinding> findings, bool in_plan);

/// Lines of text from those measures.
[[nodiscard]] std::string road_text(const Json& path);

/// The total length, and the findings by road and station.
[[nodiscard]] std::string summary_text(std::span<const Road> roads, std::span<const RoadFinding> findings);

} // namespace curvet::cli
