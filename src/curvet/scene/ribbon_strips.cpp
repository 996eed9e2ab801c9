#include "curvet/scene/ribbon_strips.hpp"

#include <algorithm>
#include <functional>

namespace curvet {
namespace {

constexpr double max_steps = 1024;

Vec3 point_on(const Ribbon& ribbon, const RibbonValue& line, double u) {
    return ribbon.spine(u) + value_at(line, u) * ribbon.across(u);
}

Vec3 normal_at(const Ribbon& ribbon, double u) {
    const Vec3 normal = glm::cross(ribbon.spine.tangent(u), ribbon.across(u));
    return std::isnormal(glm::dot(normal, normal)) ? glm::normalize(normal) : Vec3{0, 0, 1};
}

/// A chord strays by an eighth of the second difference, and the diagonal of a twisted quadrilateral by a quarter of
/// its rise.
int step_count(const Ribbon& ribbon, double tolerance) {
    constexpr int probes = 6;
    double bend = 0;
    double twist = 0;
    for (int i = 1; i < probes; ++i) {
        const double u = static_cast<double>(i) / probes;
        const auto probe = [&](const RibbonValue& line) {
            const Vec3 sum = point_on(ribbon, line, u - 1.0 / probes) + point_on(ribbon, line, u + 1.0 / probes);
            const Vec3 change = sum - 2.0 * point_on(ribbon, line, u);
            bend = std::max(bend, glm::length(change) * probes * probes);
        };
        probe(ribbon.edge);
        std::ranges::for_each(ribbon.lanes, probe, &RibbonLane::edge);
        std::ranges::for_each(ribbon.marks, probe, &RibbonMark::centre);
        const double width = value_at(ribbon.lanes.back().edge, u) - value_at(ribbon.edge, u);
        twist = std::max(twist, std::abs(width * glm::dot(ribbon.across.derivative(u), normal_at(ribbon, u))));
    }
    const double steps = std::max(std::sqrt(bend / (6 * tolerance)), twist / (4 * tolerance));
    return static_cast<int>(steps < max_steps ? std::max(std::ceil(steps), 1.0) : max_steps);
}

Rung rung_at(const Ribbon& ribbon, double u, double low, double high) {
    const Vec3 spine = ribbon.spine(u);
    const Vec3 across = ribbon.across(u);
    return {
        {spine + low * across, spine + high * across}, {low, high}, normal_at(ribbon, u), value_at(ribbon.station, u)};
}

Rung between(const Rung& from, const Rung& to, double station) {
    const double share = (station - from.station) / (to.station - from.station);
    return {{lerp(from.ends[0], to.ends[0], share), lerp(from.ends[1], to.ends[1], share)},
            {lerp(from.offsets[0], to.offsets[0], share), lerp(from.offsets[1], to.offsets[1], share)},
            share < 0.5 ? from.normal : to.normal,
            station};
}

void add_dashes(const Strip& solid, const RibbonMark& mark, std::vector<Strip>& strips) {
    const double period = mark.dash + mark.gap;
    std::optional<double> unfinished; // The number of the dash that ran on to the last rung.
    for (std::size_t i = 1; i < solid.rungs.size(); ++i) {
        const Rung& from = solid.rungs[i - 1];
        const Rung& to = solid.rungs[i];
        const auto [low, high] = std::minmax(from.station, to.station);
        const double direction = to.station < from.station ? -1 : 1;
        const double count = std::ceil((high - low) / period);
        check_dash_count(count * static_cast<double>(solid.rungs.size()));
        for (int k = 0; k <= static_cast<int>(count); ++k) {
            const double number = std::floor((from.station - mark.dash_start) / period) + direction * k;
            double start = std::max(mark.dash_start + number * period, low);
            double end = std::min(mark.dash_start + number * period + mark.dash, high);
            if (start >= end) {
                continue;
            }
            if (direction < 0) {
                std::swap(start, end);
            }
            if (unfinished != number) {
                strips.push_back({{between(from, to, start)}, solid.color});
            }
            strips.back().rungs.push_back(between(from, to, end));
            unfinished = end == to.station ? std::optional{number} : std::nullopt;
        }
    }
}

bool has_width(const Strip& strip) {
    return std::ranges::any_of(strip.rungs, [](const Rung& rung) { return rung.offsets[0] < rung.offsets[1]; });
}

/// Fills that abut leave a faint seam unless they are one shape. So ribbons that follow one another share a shape for
/// each colour, for as long as none of them could hide another.
class Run {
public:
    [[nodiscard]] bool takes(const Ribbon& ribbon) const {
        return box_.empty() || (glm::distance(ribbon.spine(0), end_) < 1e-2 * ribbon_overlap &&
                                std::abs(ribbon.spine(0.5).z - box_.centre().z) < ribbon_overlap);
    }

    [[nodiscard]] double level() const { return std::round(box_.centre().z / (2 * ribbon_overlap)); }

    void add(const Ribbon& ribbon, double tolerance) {
        box_.include(ribbon.spine(0.5));
        end_ = ribbon.spine(1);
        for (const Strip& strip : strips_of(ribbon, tolerance)) {
            std::vector<Vec2> corners(2 * strip.rungs.size());
            for (std::size_t i = 0; i < strip.rungs.size(); ++i) {
                corners[i] = strip.rungs[i].ends[0];
                corners[corners.size() - 1 - i] = strip.rungs[i].ends[1];
            }
            std::vector<Shape>& shapes = strip.lane ? lanes_ : marks_;
            auto shape = std::ranges::find(shapes, std::optional{Fill{strip.color}}, &Shape::fill);
            if (shape == shapes.end()) {
                shape = shapes.insert(shape, {.stroke = {.width = 0.0}, .fill = Fill{strip.color}});
            }
            shape->subpaths.push_back(polyline(corners, true).mapped(to_3d<Vec2>));
        }
    }

    void append_to(std::vector<Shape>& shapes) const {
        shapes.insert(shapes.end(), lanes_.begin(), lanes_.end());
        shapes.insert(shapes.end(), marks_.begin(), marks_.end());
    }

private:
    Box3 box_;
    Vec3 end_{0.0};
    std::vector<Shape> lanes_;
    std::vector<Shape> marks_;
};

} // namespace

std::vector<Strip> strips_of(const Ribbon& ribbon, double tolerance) {
    const int steps = step_count(ribbon, tolerance);
    const auto strip_of = [&](Strip strip, const auto& offsets_at) {
        for (int i = 0; i <= steps; ++i) {
            const double u = static_cast<double>(i) / steps;
            const auto [low, high] = offsets_at(u);
            strip.rungs.push_back(rung_at(ribbon, u, low, high));
        }
        return strip;
    };
    std::vector<Strip> strips;
    for (std::size_t i = 0; i < ribbon.lanes.size(); ++i) {
        const RibbonLane& lane = ribbon.lanes[i];
        Color color = lerp(lane.colors[0], lane.colors[1], 0.5);
        color.a = 1;
        strips.push_back(strip_of({.color = color, .lane = i}, [&](double u) {
            return std::pair{value_at(i == 0 ? ribbon.edge : ribbon.lanes[i - 1].edge, u), value_at(lane.edge, u)};
        }));
    }
    for (const RibbonMark& mark : ribbon.marks) {
        Strip solid = strip_of({.color = mark.color}, [&](double u) {
            const auto side = [&](double offset) {
                return std::min(std::max(value_at(mark.centre, u) + offset, value_at(ribbon.edge, u)),
                                value_at(ribbon.lanes.back().edge, u));
            };
            return std::pair{side(-mark.width / 2), side(mark.width / 2)};
        });
        if (mark.gap > 0) {
            add_dashes(solid, mark, strips);
        } else {
            strips.push_back(std::move(solid));
        }
    }
    std::erase_if(strips, std::not_fn(has_width));
    return strips;
}

std::vector<Vec3> outline_points(const Ribbon& ribbon) {
    constexpr int steps = 8;
    std::vector<Vec3> points;
    points.reserve(std::size_t{2} * (steps + 1));
    for (int i = 0; i <= steps; ++i) {
        const double u = static_cast<double>(i) / steps;
        points.push_back(point_on(ribbon, ribbon.edge, u));
        points.push_back(point_on(ribbon, ribbon.lanes.empty() ? ribbon.edge : ribbon.lanes.back().edge, u));
    }
    return points;
}

Scene with_ribbons_as_fills(Scene scene) {
    check(scene);
    if (scene.camera && !scene.ribbons.empty()) {
        throw InputError("ribbons that are seen through a camera cannot be written as flat shapes");
    }
    constexpr double tolerance_in_pixels = 0.01;
    std::vector<Run> runs;
    for (const Ribbon& ribbon : std::exchange(scene.ribbons, {})) {
        if (runs.empty() || !runs.back().takes(ribbon)) {
            runs.emplace_back();
        }
        runs.back().add(ribbon, tolerance_in_pixels / scene.view.mean_scale());
    }
    std::ranges::stable_sort(runs, {}, &Run::level);
    std::vector<Shape> fills;
    for (const Run& run : runs) {
        run.append_to(fills);
    }
    for (Group& group : scene.groups) {
        group.first += fills.size();
    }
    scene.shapes.insert(scene.shapes.begin(), fills.begin(), fills.end());
    return scene;
}

} // namespace curvet
