#pragma once

#include "curvet/road/road.hpp"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace curvet {

enum class FlawKind : std::uint8_t { fold, gap, kink, crossing, tight_bend, lane_gap };
inline constexpr std::array<std::string_view, 6> flaw_kind_names{"fold",     "gap",        "kink",
                                                                 "crossing", "tight_bend", "lane_gap"};

// The two lengths are those that ASAM's checker allows.
inline constexpr double allowed_gap = 1e-3;
inline constexpr double allowed_lane_gap = 1e-2;
inline constexpr double allowed_kink = 1e-3;

/// Something that is wrong with a road, at the station where it is worst.
struct RoadFinding {
    FlawKind kind = FlawKind::fold;
    std::size_t road = 0; ///< An index into the roads.
    double station = 0;
    /// For a fold, the curvature times the edge's offset; a gap's width; a kink's angle; the difference in height at
    /// a crossing; the safe speed in a tight bend.
    double value = 0;
    std::string detail{}; ///< The same in words.
};

struct FindingOptions {
    std::optional<double> design_speed{}; ///< In km/h. Without one, no bend is too tight.
    double clearance = 4.5;               ///< The least difference in height between roads that cross.
};

/// By road and then by station.
[[nodiscard]] std::vector<RoadFinding> road_findings(std::span<const Road> roads, const FindingOptions& options = {});

} // namespace curvet
