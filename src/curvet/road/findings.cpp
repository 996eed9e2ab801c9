#include "curvet/road/findings.hpp"

#include "curvet/road/stations.hpp"

namespace curvet {

std::vector<RoadFinding> road_findings(std::span<const Road> roads, const FindingOptions& /*options*/) {
    std::vector<RoadFinding> findings;
    for (std::size_t index = 0; index < roads.size(); ++index) {
        for (const RoadSegment& segment : roads[index].segments) {
            const double gap = glm::distance(road_at(roads[index], just_before(segment.start)).position,
                                             road_at(roads[index], segment.start).position);
            if (gap > 1e-3) {
                findings.push_back({FlawKind::gap, index, segment.start, gap, "the centre line jumps"});
            }
        }
    }
    return findings;
}

} // namespace curvet
