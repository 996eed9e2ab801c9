#pragma once

#include "curvet/road/road.hpp"

#include <vector>

namespace curvet {

/// The straight line across some lanes: the points origin + t across.
struct SliceFrame {
    Vec3 origin{0.0};
    Vec3 across{0.0};
};

/// A road cut across at a station.
struct Slice {
    std::vector<SliceFrame> frames;  ///< One for all lanes if they lie in a line, or else one for each.
    std::vector<double> edges;       ///< As lane_edges() gives them. Markings follow these.
    std::vector<double> drawn_edges; ///< With the margin, and cut back in tight bends.
    Vec2 heading{0.0};
};

/// Cuts a road that has lanes.
class Slicer {
public:
    explicit Slicer(const Road& road);

    /// Between two of these stations a section's slices change smoothly, and its markings stay the same.
    [[nodiscard]] std::vector<double> breaks(const LaneSection& section) const;

    [[nodiscard]] Slice at(const LaneSection& section, double station) const;

private:
    [[nodiscard]] std::vector<SliceFrame> lane_frames(const LaneSection& section, double station,
                                                      const RoadPoint& point, const std::vector<double>& edges) const;

    const Road* road_;
    RoadProfile left_limit_;
    RoadProfile right_limit_;
    double left_margin_ = 0; ///< Room for the markings on the outer edge.
    double right_margin_ = 0;
    bool is_flat_across_ = true;
};

/// Counting from the right.
[[nodiscard]] inline const Lane& lane_at(const LaneSection& section, std::size_t index) {
    return index < section.right.size() ? section.right[section.right.size() - 1 - index]
                                        : section.left[index - section.right.size()];
}

/// Those on one of the edges that lane_edges() gives.
[[nodiscard]] inline const std::vector<Marking>& markings_on(const LaneSection& section, std::size_t edge) {
    return edge == section.right.size() ? section.markings
                                        : lane_at(section, edge < section.right.size() ? edge : edge - 1).markings;
}

[[nodiscard]] inline std::size_t lane_count(const LaneSection& section) {
    return section.left.size() + section.right.size();
}

} // namespace curvet
