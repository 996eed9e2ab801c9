#include "curvet/road/measures.hpp"

#include "curvet/curves/c2_spline.hpp"
#include "curvet/curves/curvature.hpp"
#include "curvet/road/speed.hpp"
#include "curvet/road/stations.hpp"

#include <algorithm>

namespace curvet {
namespace {

double least_radius_of(const RoadSegment& segment) {
    if (const auto* clothoid = std::get_if<Clothoid>(&segment.shape)) {
        const double last = clothoid->curvature + clothoid->sharpness * (segment.end - segment.start);
        return 1 / std::max(std::abs(clothoid->curvature), std::abs(last));
    }
    return segment.end > segment.start ? min_radius(plan(std::get<Cubic3>(segment.shape))) : HUGE_VAL;
}

/// The greatest value on a smooth stretch: the best of some samples, and then of closer ones around it.
template <class Measure> RoadExtreme greatest(double from, double to, int rounds, const Measure& measure) {
    constexpr int steps = 16;
    RoadExtreme best{-HUGE_VAL, from};
    double low = from;
    double high = to;
    for (int round = 0; round < rounds; ++round) {
        for (int i = 0; i <= steps; ++i) {
            const double station = lerp(low, high, static_cast<double>(i) / steps);
            const double value = measure(inside(station, from, to));
            best = value > best.value ? RoadExtreme{value, station} : best;
        }
        const double step = (high - low) / steps;
        low = std::max(from, best.station - step);
        high = std::min(to, best.station + step);
    }
    return best;
}

/// Gathers the stretches, in rising order. A spline's curvature dips between its knots, so those near one another
/// count as one.
class Excesses {
public:
    explicit Excesses(const Road& road) : road_(&road) {}

    /// `measure(point, station)` must be smooth between the two stations.
    template <class Measure> void search(double from, double to, const Measure& measure) {
        const int parts = 1 + static_cast<int>(std::min((to - from) / near, 1e4));
        const auto at = [&](double station) { return measure(road_at(*road_, station), station); };
        for (int part = 0; part < parts; ++part) {
            const double low = lerp(from, to, static_cast<double>(part) / parts);
            const double high = lerp(from, to, static_cast<double>(part + 1) / parts);
            if (greatest(low, high, 1, at).value < 0.5) {
                continue;
            }
            if (const RoadExtreme worst = greatest(low, high, 3, at); worst.value >= 1) {
                add({low, high, worst, road_at(*road_, inside(worst.station, low, high))});
            }
        }
    }

    [[nodiscard]] std::vector<Excess> found() && { return std::move(found_); }

private:
    static constexpr double near = 10;

    void add(const Excess& excess) {
        if (found_.empty() || excess.from > found_.back().to + near ||
            (excess.point.curvature > 0) != (found_.back().point.curvature > 0)) {
            found_.push_back(excess);
            return;
        }
        Excess& last = found_.back();
        last.to = excess.to;
        if (excess.worst.value > last.worst.value * (1 + 1e-9)) {
            last.worst = excess.worst;
            last.point = excess.point;
        }
    }

    const Road* road_;
    std::vector<Excess> found_;
};

} // namespace

RoadExtreme min_plan_radius(const Road& road) {
    const RoadSegment* tightest = &road.segments.front();
    double least = HUGE_VAL;
    for (const RoadSegment& segment : road.segments) {
        if (const double radius = least_radius_of(segment); radius < least) {
            least = radius;
            tightest = &segment;
        }
    }
    const auto bend = [&](double station) { return std::abs(point_on(road, *tightest, station).curvature); };
    return {least, greatest(tightest->start, tightest->end, 4, bend).station};
}

double min_c2_radius(const Road& road) {
    std::vector<Vec2> knots;
    knots.reserve(road.segments.size() + 1);
    for (const RoadSegment& segment : road.segments) {
        knots.emplace_back(point_on(road, segment, segment.start).position);
    }
    if (!road.closed) {
        knots.emplace_back(road_at(road, road.plan_length()).position);
    }
    return min_radius(c2_spline(knots, {.alpha = 1, .closed = road.closed}));
}

RoadExtreme max_grade(const Road& road) {
    RoadExtreme steepest;
    for (const RoadSegment& segment : road.segments) {
        const auto* cubic = std::get_if<Cubic3>(&segment.shape);
        const bool level = cubic == nullptr || std::ranges::all_of(cubic->points, [&](Vec3 point) {
                               return point.z == cubic->points[0].z;
                           });
        const auto grade = [&](double station) {
            return std::abs(level ? road.height.slope(station) : point_on(road, segment, station).grade);
        };
        Breaks breaks{segment.start, segment.end};
        breaks.add(road.height);
        const std::vector<double> stations = breaks.sorted();
        for (std::size_t i = 0; i + 1 < stations.size(); ++i) {
            if (greatest(stations[i], stations[i + 1], 1, grade).value > 0.9 * steepest.value) {
                const RoadExtreme found = greatest(stations[i], stations[i + 1], 3, grade);
                steepest = found.value > steepest.value ? found : steepest;
            }
        }
    }
    return steepest;
}

std::vector<RoadJoint> road_joints(const Road& road) {
    std::vector<RoadJoint> joints;
    const auto add = [&](const RoadSegment& before, const RoadSegment& after) {
        RoadPoint last = point_on(road, before, before.end);
        RoadPoint first = point_on(road, after, after.start);
        // The heights are taken from the records on either side, which may start a rounding error away.
        const auto height_near = [&](double station, double side) {
            const RoadProfile::Piece piece = road.height.piece_at(station + side * least_stretch);
            return piece.cubic(station - piece.start) - road.height(station);
        };
        last.position.z += height_near(before.end, -1);
        first.position.z += height_near(after.start, 1);
        joints.push_back({before.end, glm::distance(last.position, first.position),
                          signed_angle(Vec2{last.forward}, Vec2{first.forward}), first.curvature - last.curvature});
    };
    const RoadSegment* before = nullptr;
    for (const RoadSegment& segment : road.segments) {
        if (segment.end > segment.start) {
            if (before != nullptr) {
                add(*before, segment);
            }
            before = &segment;
        }
    }
    if (road.closed && before != nullptr) {
        add(*before, segment_at(road, 0));
    }
    return joints;
}

std::vector<Excess> folds(const Road& road) {
    Excesses excesses{road};
    for (const LaneSection& section : road.sections) {
        const auto [from, to] = extent_of(road, section);
        if (to <= from || (section.left.empty() && section.right.empty())) {
            continue;
        }
        Breaks breaks{from, to};
        breaks.add_segments(road);
        breaks.add_lanes(road, section);
        const std::vector<double> stations = breaks.sorted();
        const auto measure = [&](const RoadPoint& point, double station) {
            const std::vector<double> edges = lane_edges(road, section, station);
            return point.curvature * (point.curvature > 0 ? edges.back() : edges.front()) * std::cos(point.bank);
        };
        for (std::size_t i = 0; i + 1 < stations.size(); ++i) {
            // A cubic is never above 1.64 times the greatest of its values at four evenly spaced places.
            double reach = 0;
            for (const double share : {0.0, 1.0 / 3, 2.0 / 3, 1.0}) {
                const double station = inside(lerp(stations[i], stations[i + 1], share), stations[i], stations[i + 1]);
                const std::vector<double> edges = lane_edges(road, section, station);
                reach = std::max({reach, -edges.front(), edges.back()});
            }
            if (1.64 * reach >= least_radius_of(segment_at(road, (stations[i] + stations[i + 1]) / 2))) {
                excesses.search(stations[i], stations[i + 1], measure);
            }
        }
    }
    return std::move(excesses).found();
}

std::vector<Excess> tight_bends(const Road& road, double speed) {
    const auto measure = [&](const RoadPoint& point, double /*station*/) {
        const double bend = std::abs(point.curvature);
        return bend > 0 ? least_radius(speed, superelevation(point)) * bend : 0;
    };
    Excesses excesses{road};
    for (const RoadSegment& segment : road.segments) {
        const double radius = least_radius_of(segment);
        if (std::isinf(radius) || (road.bank.pieces().empty() && radius > least_radius(speed, 0))) {
            continue;
        }
        Breaks breaks{segment.start, segment.end};
        breaks.add(road.bank);
        const std::vector<double> stations = breaks.sorted();
        for (std::size_t i = 0; i + 1 < stations.size(); ++i) {
            excesses.search(stations[i], stations[i + 1], measure);
        }
    }
    return std::move(excesses).found();
}

} // namespace curvet
