#pragma once

#include "curvet/curves/path.hpp"
#include "curvet/road/road_profile.hpp"
#include "curvet/scene/color.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

// Metres and radians, with z up. A station is a distance along the centre line as seen from above. Offsets across the
// road, curvatures and headings are positive to the left.
namespace curvet {

/// A level curve whose curvature changes evenly with distance: a line, an arc or a spiral.
struct Clothoid {
    Vec2 start{0.0};
    double heading = 0;
    double curvature = 0; ///< At the start.
    double sharpness = 0; ///< The change in curvature for each metre.

    bool operator==(const Clothoid&) const = default;
};

/// The centre line between two stations. It need not start where the one before ends.
struct RoadSegment {
    double start = 0;
    double end = 0;
    /// A cubic's stations are spread evenly along its length in plan.
    std::variant<Clothoid, Cubic3> shape{};

    bool operator==(const RoadSegment&) const = default;
};

enum class LaneType : std::uint8_t {
    driving,
    shoulder,
    border,
    parking,
    biking,
    sidewalk,
    curb,
    median,
    restricted,
    rail,
    none
};
inline constexpr std::array<std::string_view, 11> lane_type_names{
    "driving", "shoulder", "border", "parking", "biking", "sidewalk", "curb", "median", "restricted", "rail", "none"};

/// A painted line beside the edge of a lane.
struct Marking {
    double start = 0; ///< The stations between which it is painted, within its section.
    double end = HUGE_VAL;
    double offset = 0; ///< From the edge.
    double width = 0.12;
    Color color = white;
    double dash = 0;
    double gap = 0;        ///< 0 for a solid line.
    double dash_start = 0; ///< A station at which a dash starts.

    bool operator==(const Marking&) const = default;
};

struct Lane {
    LaneType type = LaneType::driving;
    RoadProfile width{};             ///< By the road's stations, in the banked surface. Below 0 it counts as 0.
    std::vector<Marking> markings{}; ///< On its outer edge.
    bool level = false;              ///< It does not bank with the road.

    bool operator==(const Lane&) const = default;
};

/// The lanes from one station to the start of the next section. Each side is listed from the middle outwards.
struct LaneSection {
    double start = 0;
    std::vector<Lane> left{};
    std::vector<Lane> right{};
    std::vector<Marking> markings{}; ///< Between the two sides.

    bool operator==(const LaneSection&) const = default;
};

/// How far the surface lies above the banked plane at one station. Between two of these it blends evenly.
struct CrossShape {
    double station = 0;
    RoadProfile height{}; ///< By the offset across the road.

    bool operator==(const CrossShape&) const = default;
};

/// Says that a lane at one end of a road carries on as a lane of another. Lanes count from 1 on the left and from -1
/// on the right.
struct LaneLink {
    int lane = 0;
    bool at_end = false;
    std::string other_road{};
    int other_lane = 0;
    bool other_at_end = false;

    bool operator==(const LaneLink&) const = default;
};

struct Road {
    std::string id{};
    std::string name{};
    std::string junction{};              ///< The id of the junction that it leads through, if any.
    std::vector<RoadSegment> segments{}; ///< At least one. Each starts at the station where the one before ends.
    bool closed = false;
    RoadProfile height{};      ///< Added to the segments' own.
    RoadProfile bank{};        ///< The roll about the level heading. Positive raises the left.
    RoadProfile lane_offset{}; ///< From the centre line to where the left and right lanes meet.
    /// In rising order. A road with none, such as a GPS trace, has no width and is drawn as a line.
    std::vector<LaneSection> sections{};
    RoadProfile left_crossfall{}; ///< The angle by which that side falls away from the middle.
    RoadProfile right_crossfall{};
    std::vector<CrossShape> shapes{}; ///< In rising order.
    std::vector<LaneLink> links{};
    /// The spline that was drawn through waypoints, which decides its radii. Empty if the curve itself was given.
    std::string spline{};

    /// The last station. The first is 0.
    [[nodiscard]] double plan_length() const { return segments.back().end; }

    bool operator==(const Road&) const = default;
};

/// Each list is empty, or has one value, or one for each knot of the centre line (a loop's first is not repeated).
struct RoadWidths {
    std::vector<double> left{};
    std::vector<double> right{};
    std::vector<double> bank{};
};

/// The profile with no value, one, or one for each knot of the road. Throws InputError for any other number.
[[nodiscard]] RoadProfile at_knots(const Road& road, std::vector<double> values);

/// A road with a lane on either side and a line along each edge or, without widths, with no lanes.
/// Throws InputError for a list of the wrong length or a width below 0.
[[nodiscard]] Road road_along(const Path3& centre_line, const RoadWidths& widths = {});

/// The centre line at a station.
struct RoadPoint {
    Vec3 position{0.0};
    Vec3 forward{1, 0, 0}; ///< The unit tangent, which climbs with the road.
    Vec3 left{0, 1, 0};    ///< A unit vector across the banked surface, square to the level heading.
    double curvature = 0;  ///< In plan.
    double grade = 0;      ///< The rise for each metre in plan: 0.1 is 10%.
    double bank = 0;

    /// The surface's unit normal.
    [[nodiscard]] Vec3 up() const { return glm::normalize(glm::cross(forward, left)); }
};

/// The station is clamped to the road, or wraps around a closed one. At a joint it is on the later segment.
[[nodiscard]] RoadPoint road_at(const Road& road, double station);

/// The section in force at a station; null if the road has none.
[[nodiscard]] const LaneSection* section_at(const Road& road, double station);

/// The offsets of all lanes' edges at a station, from right to left. They are one more than the lanes, and the one
/// at index section.right.size() is where the sides meet.
[[nodiscard]] std::vector<double> lane_edges(const Road& road, const LaneSection& section, double station);

inline constexpr double centre_tolerance = 1e-5;

/// The centre line with its heights. Cubic segments are kept as they are where they can be, and the rest is met to
/// within `tolerance`. A gap above that is bridged by a straight segment.
[[nodiscard]] Path3 centre_path(const Road& road, double tolerance = centre_tolerance);

} // namespace curvet
