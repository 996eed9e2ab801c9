#include "curvet/road/surface.hpp"

#include "curvet/road/slices.hpp"
#include "curvet/road/stations.hpp"
#include "curvet/scene/parallel.hpp"
#include "curvet/scene/ribbon_strips.hpp"

#include <algorithm>
#include <numeric>

namespace curvet {
namespace {

constexpr double max_turn = 0.3;
constexpr int max_depth = 16;
/// A wider gap in the centre line is left open, to be seen.
constexpr double widest_bridged_gap = 0.05;

/// Slices at 0, 1/6, ... 1. A piece passes through the even ones, and is checked against the odd ones.
using Slices = std::array<Slice, 7>;

/// The Bézier coefficients of the cubic through four evenly spaced values.
template <class Get> auto interpolated(const Slices& slices, const Get& get) {
    const auto first = get(slices[0]);
    const auto a = get(slices[2]) - first;
    const auto b = get(slices[4]) - first;
    const auto c = get(slices[6]) - first;
    return std::array{first, first + (a * 3.0 - b * 1.5 + c / 3.0), first + (b * 3.0 - a * 1.5 - c * (5.0 / 6)),
                      get(slices[6])};
}

RibbonValue evenly(double from, double to) { return {from, lerp(from, to, 1.0 / 3), lerp(from, to, 2.0 / 3), to}; }

/// With coefficients in order, the edges are in order all along.
void order_edges(Ribbon& ribbon) {
    const RibbonValue* before = &ribbon.edge;
    for (RibbonLane& lane : ribbon.lanes) {
        std::ranges::transform(lane.edge, *before, lane.edge.begin(), std::ranges::max);
        before = &lane.edge;
    }
}

template <class R, class Visit> void for_each_edge(R& ribbon, const Visit& visit) {
    visit(ribbon.edge);
    for (auto& lane : ribbon.lanes) {
        visit(lane.edge);
    }
}

double reach_of(const Ribbon& ribbon, double u) {
    return std::max(std::abs(value_at(ribbon.edge, u)), std::abs(value_at(ribbon.lanes.back().edge, u)));
}

/// How far a ribbon, whose first lane is `first`, strays from the slices.
double error_of(const Ribbon& ribbon, std::size_t first, const Slices& slices) {
    double worst = 0;
    for (const std::size_t i : {1U, 3U, 5U}) {
        const double u = static_cast<double>(i) / 6;
        const Slice& slice = slices.at(i);
        double sideways = 0;
        std::size_t edge = first;
        for_each_edge(ribbon, [&](const RibbonValue& value) {
            sideways = std::max(sideways, std::abs(value_at(value, u) - slice.drawn_edges[edge++]));
        });
        const SliceFrame& frame = slice.frames[first];
        worst = std::max(worst, sideways + glm::distance(ribbon.spine(u), frame.origin) +
                                    reach_of(ribbon, u) * glm::distance(ribbon.across(u), frame.across));
    }
    return worst - 4 * ribbon.spine.rounding_noise();
}

double turn_of(const Slices& slices) {
    double turn = 0;
    for (std::size_t i = 1; i < slices.size(); ++i) {
        turn += std::abs(signed_angle(slices.at(i - 1).heading, slices.at(i).heading));
    }
    return turn;
}

/// Starts a ribbon on the end of the one before, in all that differs by no more than the tolerance.
void weld(const Ribbon& before, Ribbon& after, double tolerance) {
    after.spine.points[0] = before.spine.points[3];
    after.across.points[0] = before.across.points[3];
    const auto snap = [&](double& start, double end) { start = std::abs(start - end) <= tolerance ? end : start; };
    const auto snap_edge = [&](RibbonValue& own) {
        double nearest = HUGE_VAL;
        for_each_edge(before, [&](const RibbonValue& other) {
            nearest = std::abs(other[3] - own[0]) < std::abs(nearest - own[0]) ? other[3] : nearest;
        });
        snap(own[0], nearest);
    };
    for_each_edge(after, snap_edge);
    for (std::size_t i = 0; i < std::min(before.marks.size(), after.marks.size()); ++i) {
        snap(after.marks[i].centre[0], before.marks[i].centre[3]);
    }
    order_edges(after);
}

/// Cuts one road into ribbons.
class SurfaceBuilder {
public:
    SurfaceBuilder(const Road& road, std::size_t index, const SurfaceOptions& options)
        : road_(&road), index_(index), options_(options), slicer_(road) {}

    RoadSurface build() && {
        for (const LaneSection& section : road_->sections) {
            const std::vector<double> breaks = slicer_.breaks(section);
            for (std::size_t i = 0; i + 1 < breaks.size() && lane_count(section) > 0; ++i) {
                if (breaks[i + 1] - breaks[i] > least_stretch) {
                    add_stretch(section, breaks[i], breaks[i + 1]);
                }
            }
        }
        if (road_->closed && !latest_.empty() && first_count_ == latest_.size() &&
            surface_.ribbons.front().station[0] <= least_stretch) {
            for (std::size_t i = 0; i < first_count_; ++i) {
                join(latest_[i], i);
            }
        }
        if (!road_->closed && (!road_->links.empty() || !road_->junction.empty())) {
            overlap_neighbours();
        }
        return std::move(surface_);
    }

private:
    /// The roads of a map meet only to a fraction of a millimetre, and the ground would glint through.
    void overlap_neighbours() {
        for (std::size_t i = 0; i < first_count_; ++i) {
            Cubic3& spine = surface_.ribbons[i].spine;
            spine.points[0] -= spine.tangent(0) * (options_.tolerance / 2);
        }
        for (const std::size_t i : latest_) {
            Cubic3& spine = surface_.ribbons[i].spine;
            spine.points[3] += spine.tangent(1) * (options_.tolerance / 2);
        }
    }

    void add_stretch(const LaneSection& section, double from, double to) {
        const int parts = static_cast<int>(std::clamp(std::ceil((to - from) / options_.max_length), 1.0, 1e6));
        const auto station = [&](int part) { return lerp(from, to, static_cast<double>(part) / parts); };
        const auto slice = [&](double at) { return slicer_.at(section, inside(at, from, to)); };
        for (int part = 0; part < parts; ++part) {
            Slices slices;
            for (std::size_t i = 0; i < slices.size(); i += 2) {
                slices.at(i) = slice(lerp(station(part), station(part + 1), static_cast<double>(i) / 6));
            }
            fit(section, station(part), station(part + 1), slices, slice, 0);
        }
    }

    /// The even slices are given. Those of a half are among the seven of the whole.
    template <class Cut>
    void fit(const LaneSection& section, double from, double to, Slices& slices, const Cut& slice, int depth) {
        for (std::size_t i = 1; i < slices.size(); i += 2) {
            slices.at(i) = slice(lerp(from, to, static_cast<double>(i) / 6));
        }
        const std::size_t strips = slices[0].frames.size();
        const bool may_split = depth < max_depth && to - from > options_.tolerance;
        bool fits = !may_split || turn_of(slices) <= max_turn;
        std::vector<Ribbon> ribbons;
        for (std::size_t strip = 0; strip < strips && fits; ++strip) {
            ribbons.push_back(ribbon_through(section, from, to, slices, strip));
            // The rest of the tolerance is for what lies between the slices, and for welding.
            fits = !may_split || !(error_of(ribbons.back(), strip, slices) > options_.tolerance / 2);
        }
        if (fits) {
            add(section, std::move(ribbons));
            return;
        }
        for (const std::size_t half : {0U, 1U}) {
            Slices part;
            for (std::size_t i = 0; i < 4; ++i) {
                part.at(2 * i) = slices.at(3 * half + i);
            }
            fit(section, half == 0 ? from : (from + to) / 2, half == 0 ? (from + to) / 2 : to, part, slice, depth + 1);
        }
    }

    [[nodiscard]] Ribbon ribbon_through(const LaneSection& section, double from, double to, const Slices& slices,
                                        std::size_t strip) const {
        const std::size_t last = slices[0].frames.size() == 1 ? lane_count(section) : strip + 1;
        const auto drawn = [&](std::size_t edge) {
            return interpolated(slices, [&](const Slice& slice) { return slice.drawn_edges[edge]; });
        };
        Ribbon ribbon{.spine = {interpolated(slices, [&](const Slice& slice) { return slice.frames[strip].origin; })},
                      .across = {interpolated(slices, [&](const Slice& slice) { return slice.frames[strip].across; })},
                      .station = evenly(from, to),
                      .edge = drawn(strip)};
        ribbon.lanes.reserve(last - strip);
        for (std::size_t lane = strip; lane < last; ++lane) {
            const Color color = lane_color(lane_at(section, lane).type);
            ribbon.lanes.push_back({drawn(lane + 1), {color, color}});
        }
        order_edges(ribbon);
        for (std::size_t edge = strip; edge <= last; ++edge) {
            for (const Marking& marking : markings_on(section, edge)) {
                if (marking.start <= (from + to) / 2 && (from + to) / 2 < marking.end) {
                    const auto centre = [&](const Slice& slice) { return slice.edges[edge] + marking.offset; };
                    const double stretch = dash_stretch(marking);
                    ribbon.marks.push_back({interpolated(slices, centre), marking.width, marking.color,
                                            marking.dash * stretch, marking.gap * stretch, marking.dash_start});
                }
            }
        }
        return ribbon;
    }

    /// A loop holds a whole number of dashes.
    [[nodiscard]] double dash_stretch(const Marking& marking) const {
        const double periods = road_->plan_length() / (marking.dash + marking.gap);
        return road_->closed && marking.gap > 0 && periods >= 1 && std::isfinite(periods)
                   ? periods / std::round(periods)
                   : 1;
    }

    void add(const LaneSection& section, std::vector<Ribbon> ribbons) {
        const bool follows = latest_.size() == ribbons.size() &&
                             ribbons[0].station[0] - surface_.ribbons[latest_[0]].station[3] <= 2 * least_stretch;
        first_count_ = surface_.ribbons.empty() ? ribbons.size() : first_count_;
        latest_.resize(ribbons.size());
        for (std::size_t strip = 0; strip < ribbons.size(); ++strip) {
            RibbonSource& source = surface_.sources.emplace_back(RibbonSource{index_});
            for (std::size_t lane = 0; lane < ribbons[strip].lanes.size(); ++lane) {
                source.lanes.push_back(lane_at(section, strip + lane).type);
            }
            surface_.ribbons.push_back(std::move(ribbons[strip]));
            const std::size_t before = std::exchange(latest_[strip], surface_.ribbons.size() - 1);
            if (follows) {
                join(before, latest_[strip]);
            }
        }
    }

    void join(std::size_t before_index, std::size_t after_index) {
        const Ribbon& before = surface_.ribbons[before_index];
        Ribbon& after = surface_.ribbons[after_index];
        const double gap = glm::distance(before.spine.points[3], after.spine.points[0]);
        const double swing = glm::distance(before.across.points[3], after.across.points[0]) * reach_of(after, 0);
        if (gap + swing <= options_.tolerance) {
            weld(before, after, options_.tolerance);
        } else if (gap <= widest_bridged_gap) {
            bridge(before_index, after_index);
        }
    }

    /// Fills the wedge at a corner with pieces that fan out from it, and so rounds it.
    void bridge(std::size_t before_index, std::size_t after_index) {
        Ribbon& after = surface_.ribbons[after_index];
        // The fan needs a spine of some length to have a normal.
        const double length = after.station[3] - after.station[0];
        const double share = std::min(options_.tolerance / 4 / length, 0.5);
        after.spine.points[0] = after.spine(share);
        const double station = after.station[0];
        Ribbon fan = after;
        const Vec3 first_point = surface_.ribbons[before_index].spine.points[3];
        const Vec3 first = surface_.ribbons[before_index].across.points[3];
        const Vec3 last_point = after.spine.points[0];
        const Vec3 last = after.across.points[0];
        const double turn = signed_angle(Vec2{first}, Vec2{last});
        const auto turned = [](Vec3 across, double angle) {
            return Vec3{Vec2{across} * std::cos(angle) + perpendicular(Vec2{across}) * std::sin(angle), across.z};
        };
        const auto across_at = [&](double u) { return lerp(turned(first, turn * u), turned(last, turn * (u - 1)), u); };
        fan.station.fill(station);
        for_each_edge(fan, [](RibbonValue& edge) { edge.fill(double{edge[0]}); });
        for (RibbonMark& mark : fan.marks) {
            mark.centre.fill(double{mark.centre[0]});
        }
        const int parts = 1 + static_cast<int>(std::abs(turn) / max_turn);
        for (int part = 0; part < parts; ++part) {
            const double from = static_cast<double>(part) / parts;
            const double to = static_cast<double>(part + 1) / parts;
            const auto velocity = [&](double u) { return Vec3{perpendicular(Vec2{across_at(u)}) * (turn / parts), 0}; };
            fan.spine = Cubic3::line(lerp(first_point, last_point, from), lerp(first_point, last_point, to));
            fan.across = Cubic3::hermite(across_at(from), velocity(from), across_at(to), velocity(to));
            Ribbon& added = surface_.ribbons.emplace_back(fan);
            surface_.sources.push_back(surface_.sources[after_index]);
            if (part == 0) {
                weld(surface_.ribbons[before_index], added, options_.tolerance);
            }
        }
    }

    const Road* road_;
    std::size_t index_;
    SurfaceOptions options_;
    Slicer slicer_;
    RoadSurface surface_;
    std::vector<std::size_t> latest_; ///< The ribbons that lie side by side at the end so far.
    std::size_t first_count_ = 0;     ///< How many do at the start.
};

/// In a junction, asphalt covers the verges of other roads, and markings stay on top of it. A road that is only a
/// marking comes last.
int paint_rank(const Road& road) {
    bool has_verge = false;
    bool has_marks = false;
    bool has_width = false;
    for (const LaneSection& section : road.sections) {
        for (std::size_t lane = 0; lane < lane_count(section); ++lane) {
            has_width = has_width || !lane_at(section, lane).width.pieces().empty();
            has_verge = has_verge || lane_at(section, lane).type != LaneType::driving;
            has_marks = has_marks || !lane_at(section, lane).markings.empty() || !section.markings.empty();
        }
    }
    if (road.junction.empty() || !has_width) {
        return has_width ? 3 : 4;
    }
    return has_verge ? 0 : 1 + static_cast<int>(has_marks);
}

} // namespace

Color lane_color(LaneType type) {
    constexpr std::array<std::array<float, 3>, lane_type_names.size()> colors{{{72, 75, 82},
                                                                               {104, 106, 110},
                                                                               {124, 124, 124},
                                                                               {88, 98, 120},
                                                                               {150, 88, 78},
                                                                               {188, 184, 176},
                                                                               {160, 158, 154},
                                                                               {128, 152, 108},
                                                                               {112, 100, 96},
                                                                               {122, 106, 90},
                                                                               {168, 176, 156}}};
    const auto& [r, g, b] = colors.at(static_cast<std::size_t>(type));
    return {r / 255, g / 255, b / 255};
}

RoadSurface road_surface(std::span<const Road> roads, const SurfaceOptions& options) {
    std::vector<RoadSurface> parts(roads.size());
    std::vector<int> ranks(roads.size());
    parallel_for(roads.size(), [&](std::size_t index) {
        if (!roads[index].sections.empty()) {
            parts[index] = SurfaceBuilder{roads[index], index, options}.build();
            ranks[index] = paint_rank(roads[index]);
        }
    });
    std::vector<std::size_t> order(roads.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return ranks[index]; });
    RoadSurface surface;
    const std::size_t count = std::transform_reduce(parts.begin(), parts.end(), std::size_t{0}, std::plus{},
                                                    [](const RoadSurface& part) { return part.ribbons.size(); });
    surface.ribbons.reserve(count);
    surface.sources.reserve(count);
    for (const std::size_t index : order) {
        RoadSurface part = std::move(parts[index]);
        std::ranges::move(part.ribbons, std::back_inserter(surface.ribbons));
        std::ranges::move(part.sources, std::back_inserter(surface.sources));
    }
    return surface;
}

} // namespace curvet
