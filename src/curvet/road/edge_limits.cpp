#include "curvet/road/edge_limits.hpp"

#include "curvet/road/measures.hpp"
#include "curvet/road/stations.hpp"

#include <algorithm>

namespace curvet {
namespace {

/// Below this a corner's halves overlap too little to show.
constexpr double least_corner = 0.02;
/// A part of the road further along than this many times the edge's offset is another stretch, not the same bend.
constexpr double bend_span = 5;
/// For a marking on the edge.
constexpr double edge_room = 0.1;
/// The halves of a bend overlap by this share, so that no crack opens between them.
constexpr double overlap = 0.01;

struct Sample {
    double station;
    Vec2 position;
    Vec2 inwards;
    double curvature; ///< Towards this side.
    double squeeze;   ///< The cosine of the bank.
    double reach;     ///< The edge's offset.
};

double reach_at(const Road& road, double station, double side) {
    const std::vector<double> edges = lane_edges(road, *section_at(road, station), station);
    return side > 0 ? edges.back() : -edges.front();
}

Sample sample_at(const Road& road, double station, double side) {
    const RoadPoint point = road_at(road, station + 2 * least_stretch);
    const RoadPoint before = road_at(road, station - 2 * least_stretch);
    return {station,
            Vec2{point.position},
            perpendicular(glm::normalize(Vec2{point.forward})) * side,
            std::max(point.curvature * side, before.curvature * side),
            std::max(std::abs(std::cos(point.bank)), 1e-9),
            reach_at(road, station, side)};
}

/// Stations around a stretch. They are multiples of a power of two, so that those of stretches that overlap coincide.
void add_stations(const Road& road, double from, double to, double reach, std::vector<double>& stations) {
    if (!(reach > 0)) {
        return;
    }
    const double length = road.plan_length();
    const double margin = std::min(bend_span * reach, length);
    const double step = std::exp2(std::floor(std::log2(std::max(reach / 16, (to - from) / 1e4))));
    const double first = std::floor((from - margin) / step);
    for (int i = 0; i <= static_cast<int>((to - from + 2 * margin) / step) + 1; ++i) {
        const double station = (first + i) * step;
        stations.push_back(road.closed ? station - length * std::floor(station / length) : station);
    }
    for (auto segment = std::ranges::lower_bound(road.segments, from - margin, {}, &RoadSegment::start);
         segment != road.segments.end() && segment->start <= to + margin; ++segment) {
        stations.push_back(segment->start);
    }
}

std::vector<Sample> samples_near_folds(const Road& road, double side) {
    std::vector<double> wanted;
    for (const Excess& fold : folds(road)) {
        if (fold.point.curvature * side > 0) {
            wanted.push_back(fold.worst.station);
            add_stations(road, fold.from, fold.to, fold.worst.value / std::abs(fold.point.curvature), wanted);
        }
    }
    std::vector<double> corners;
    for (const RoadJoint& joint : road_joints(road)) {
        if (joint.kink * side > least_corner) {
            corners.push_back(joint.station);
            add_stations(road, joint.station, joint.station, reach_at(road, joint.station, side), wanted);
        }
    }
    if (wanted.empty()) {
        return {};
    }
    Breaks breaks{0, road.plan_length()};
    std::ranges::for_each(wanted, [&](double station) { breaks.add(station); });
    std::vector<Sample> samples;
    for (const double station : breaks.sorted()) {
        const double turn = station == 0 && road.closed ? road.plan_length() : station;
        const auto corner = std::ranges::lower_bound(corners, turn - least_stretch);
        const bool at_corner = corner != corners.end() && *corner <= turn + least_stretch;
        Sample& sample = samples.emplace_back(sample_at(road, station, side));
        sample.curvature = at_corner ? HUGE_VAL : sample.curvature;
    }
    return samples;
}

/// The radius of the largest circle that touches the centre line at `own` and holds none of the samples around `index`.
double free_radius(const Road& road, std::span<const Sample> samples, std::size_t index, const Sample& own) {
    double radius = HUGE_VAL;
    for (const std::size_t stride : {std::size_t{1}, samples.size() - 1}) {
        double apart = 0;
        std::size_t at = index;
        for (std::size_t count = 1; count < samples.size() && apart <= bend_span * own.reach; ++count) {
            const std::size_t next = (at + stride) % samples.size();
            const bool wraps = stride == 1 ? next < at : next > at;
            if (wraps && !road.closed) {
                break;
            }
            apart += wraps ? 0 : std::abs(samples[next].station - samples[at].station);
            at = next;
            const Vec2 chord = samples[at].position - own.position;
            // A gap in the centre line, small as it is, would pass for a tight bend between near samples.
            const double inwards = glm::dot(chord, own.inwards);
            const double meeting = inwards > 1e-3 ? glm::dot(chord, chord) / (2 * inwards) : HUGE_VAL;
            // What the other sample's edge does not reach is left to this one.
            if (meeting <= samples[at].reach * samples[at].squeeze + edge_room && apart <= bend_span * own.reach) {
                radius = std::min(radius, meeting);
            }
        }
    }
    return radius;
}

/// Joins the limits at the samples by straight pieces.
class LimitBuilder {
public:
    LimitBuilder(const Road& road, double side) : road_(&road), side_(side), samples_(samples_near_folds(road, side)) {}

    RoadProfile build() && {
        Limit from = samples_.empty() ? Limit{} : limit_at(0, samples_.front());
        for (std::size_t i = 0; i + 1 < samples_.size(); ++i) {
            const Limit to = limit_at(i + 1, samples_[i + 1]);
            const bool neighbours = to.station - from.station < std::max(samples_[i].reach, samples_[i + 1].reach);
            add(i, from, to, neighbours ? max_depth : -1);
            from = to;
        }
        return RoadProfile{std::move(pieces_)};
    }

private:
    static constexpr int max_depth = 12;

    struct Limit {
        double station = 0;
        double offset = 0;
        bool binds = false; ///< If not, the offset is just clear of the edge.
    };

    [[nodiscard]] Limit limit_at(std::size_t index, const Sample& sample) const {
        const double mitre = (1 + overlap) * free_radius(*road_, samples_, index, sample);
        const double fold = sample.curvature > 0 ? 0.999 / sample.curvature : HUGE_VAL;
        const double offset = std::min(mitre, fold) / sample.squeeze;
        const double clear = 1.05 * std::max(sample.reach, 0.0) + 2 * edge_room;
        return {sample.station, std::min(offset, clear), offset < clear};
    }

    /// A piece that cut back further than it must would leave a hole, as beside a wiggle that is shorter than a step.
    void add(std::size_t index, const Limit& from, const Limit& to, int depth) {
        if (depth < 0 || (!from.binds && !to.binds)) {
            if (pieces_.empty() || std::isfinite(pieces_.back().cubic.coefficients[0])) {
                pieces_.push_back({from.station, {{HUGE_VAL}}});
            }
            return;
        }
        const auto between = [&](double share) {
            return limit_at(index, sample_at(*road_, lerp(from.station, to.station, share), side_));
        };
        const auto cuts_too_far = [&](double share) {
            return between(share).offset > (1 + overlap / 2) * lerp(from.offset, to.offset, share);
        };
        if (depth > 0 && std::ranges::any_of(std::array{0.5, 0.25, 0.75, 0.05, 0.95}, cuts_too_far)) {
            const Limit middle = between(0.5);
            add(index, from, middle, depth - 1);
            add(index, middle, to, depth - 1);
        } else {
            pieces_.push_back({from.station, {{from.offset, (to.offset - from.offset) / (to.station - from.station)}}});
        }
    }

    const Road* road_;
    double side_;
    std::vector<Sample> samples_;
    std::vector<RoadProfile::Piece> pieces_;
};

} // namespace

RoadProfile edge_limit(const Road& road, double side) { return LimitBuilder{road, side}.build(); }

} // namespace curvet
