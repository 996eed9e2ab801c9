#include "curvet/road/crossings.hpp"

#include "curvet/curves/box.hpp"
#include "curvet/road/stations.hpp"

#include <algorithm>

namespace curvet {
namespace {

struct Chord {
    Vec2 from;
    Vec2 to;
    RoadPlace start;
    double end;
};

/// Enough chords that each turns by about 0.1 radians.
int chord_count(const RoadSegment& segment, double longest) {
    const double length = segment.end - segment.start;
    double turn = 0;
    if (const auto* clothoid = std::get_if<Clothoid>(&segment.shape)) {
        turn = (std::abs(clothoid->curvature) + std::abs(clothoid->sharpness) * length) * length;
    } else {
        const auto [a, b, c, d] = plan(std::get<Cubic3>(segment.shape)).points;
        turn = std::abs(signed_angle(b - a, c - b)) + std::abs(signed_angle(c - b, d - c));
    }
    return 1 + static_cast<int>(std::max(length / longest, std::min(turn / 0.1, 1e5)));
}

std::vector<Chord> chords_of(std::span<const Road> roads) {
    double total = 0;
    for (const Road& road : roads) {
        total += road.plan_length();
    }
    const double longest = std::max(20.0, total / 1e6);
    std::vector<Chord> chords;
    for (std::size_t index = 0; index < roads.size(); ++index) {
        const Road& road = roads[index];
        Vec2 from{road_at(road, 0).position};
        for (const RoadSegment& segment : road.segments) {
            const int count = road.junction.empty() && segment.end > segment.start ? chord_count(segment, longest) : 0;
            const auto station = [&](int i) {
                return lerp(segment.start, segment.end, static_cast<double>(i) / count);
            };
            for (int i = 0; i < count; ++i) {
                const Vec2 to{point_on(road, segment, station(i + 1)).position};
                chords.push_back({std::exchange(from, to), to, {index, station(i)}, station(i + 1)});
            }
        }
    }
    return chords;
}

/// Splits the chords at their median until few are left, so that only those whose boxes meet are compared.
class Search {
public:
    explicit Search(std::span<const Road> roads) : roads_(roads), chords_(chords_of(roads)) {
        if (!chords_.empty()) {
            build(0, chords_.size());
            meet(0, 0);
        }
    }

    std::vector<std::pair<RoadPlace, RoadPlace>> found;

private:
    struct Node {
        Box2 box{};
        std::size_t first = 0;
        std::size_t last = 0;
        std::size_t second_child = 0; ///< The first child follows its parent. 0 in a leaf.
    };

    std::size_t build(std::size_t first, std::size_t last) {
        const std::size_t index = nodes_.size();
        const std::span<Chord> own = std::span{chords_}.subspan(first, last - first);
        Box2 box;
        for (const Chord& chord : own) {
            box.include(chord.from);
            box.include(chord.to);
        }
        nodes_.push_back({box, first, last});
        if (own.size() > 8) {
            const int axis = box.size().x > box.size().y ? 0 : 1;
            std::ranges::nth_element(own, own.begin() + std::ssize(own) / 2, {},
                                     [&](const Chord& chord) { return chord.from[axis]; });
            build(first, first + own.size() / 2);
            const std::size_t second = build(first + own.size() / 2, last);
            nodes_[index].second_child = second;
        }
        return index;
    }

    void meet(std::size_t i, std::size_t j) {
        const Node& a = nodes_[i];
        const Node& b = nodes_[j];
        if (!a.box.overlaps(b.box)) {
            return;
        }
        if (a.second_child == 0 && b.second_child == 0) {
            for (std::size_t m = a.first; m < a.last; ++m) {
                for (std::size_t n = i == j ? m + 1 : b.first; n < b.last; ++n) {
                    compare(chords_[m], chords_[n]);
                }
            }
        } else if (i == j) {
            meet(i + 1, i + 1);
            meet(i + 1, a.second_child);
            meet(a.second_child, a.second_child);
        } else if (a.last - a.first < b.last - b.first) {
            meet(j, i);
        } else {
            meet(i + 1, j);
            meet(a.second_child, j);
        }
    }

    void compare(const Chord& a, const Chord& b) {
        // A point on the other's line counts as on one side of it, so a crossing at a shared end is found once.
        const auto share_of = [](const Chord& chord, const Chord& other) -> std::optional<double> {
            const double before = cross(other.to - other.from, chord.from - other.from);
            const double after = cross(other.to - other.from, chord.to - other.from);
            return (before < 0) != (after < 0) ? std::optional{before / (before - after)} : std::nullopt;
        };
        const std::optional<double> on_a = share_of(a, b);
        const std::optional<double> on_b = on_a ? share_of(b, a) : std::nullopt;
        if (!on_a || !on_b) {
            return;
        }
        RoadPlace first{a.start.road, lerp(a.start.station, a.end, *on_a)};
        RoadPlace second{b.start.road, lerp(b.start.station, b.end, *on_b)};
        const double apart = std::abs(first.station - second.station);
        const Road& road = roads_[first.road];
        if (first.road == second.road &&
            std::min(apart, road.closed ? road.plan_length() - apart : apart) < least_stretch) {
            return;
        }
        if (refine(first, second)) {
            found.emplace_back(std::min(first, second), std::max(first, second));
        }
    }

    /// Moves to where the tangents cross. False if the roads share a line there, about which their chords weave.
    bool refine(RoadPlace& first, RoadPlace& second) const {
        constexpr double least_angle = 0.02;
        const RoadPoint a = road_at(roads_[first.road], first.station);
        const RoadPoint b = road_at(roads_[second.road], second.station);
        const Vec2 along_a = glm::normalize(Vec2{a.forward});
        const Vec2 along_b = glm::normalize(Vec2{b.forward});
        const Vec2 between{b.position - a.position};
        const double sine = cross(along_a, along_b);
        if (std::abs(sine) < least_angle) {
            return false;
        }
        const auto step = [&](RoadPlace& place, Vec2 other) {
            place.station =
                std::clamp(place.station + cross(between, other) / sine, 0.0, roads_[place.road].plan_length());
        };
        step(first, along_b);
        step(second, along_a);
        return true;
    }

    std::span<const Road> roads_;
    std::vector<Chord> chords_;
    std::vector<Node> nodes_;
};

} // namespace

std::vector<std::pair<RoadPlace, RoadPlace>> crossings(std::span<const Road> roads) {
    std::vector<std::pair<RoadPlace, RoadPlace>> found = Search{roads}.found;
    std::ranges::sort(found);
    return found;
}

} // namespace curvet
