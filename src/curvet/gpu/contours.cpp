#include "curvet/gpu/contours.hpp"

#include "curvet/gpu/window.hpp"

#include <algorithm>
#include <cmath>

namespace curvet::gpu {
namespace {

struct Interval {
    double from = 0;
    double to = 0;
};

/// The dashes of a pattern, numbered along an endless line. Numbers are doubles, as they may pass any integer type.
class DashSequence {
public:
    DashSequence(const std::vector<double>& pattern, double offset) {
        for (std::size_t i = 0; i < pattern.size(); i += 2) {
            dashes_.push_back({period_, period_ + pattern[i]});
            period_ += pattern[i] + pattern[i + 1];
        }
        phase_ = std::fmod(offset, period_);
    }

    [[nodiscard]] Interval operator[](double number) const {
        const double repeat = std::floor(number / count());
        const Interval dash =
            dashes_[static_cast<std::size_t>(std::clamp(number - repeat * count(), 0.0, count() - 1))];
        const double start = repeat * period_ - phase_;
        return {start + dash.from, start + dash.to};
    }

    /// The number of the first dash that does not end before `distance`.
    [[nodiscard]] double first_reaching(double distance) const {
        const double repeat = std::floor((distance + phase_) / period_);
        const auto dash = std::ranges::lower_bound(dashes_, distance + phase_ - repeat * period_, {}, &Interval::to);
        return repeat * count() + static_cast<double>(dash - dashes_.begin());
    }

private:
    [[nodiscard]] double count() const { return static_cast<double>(dashes_.size()); }

    std::vector<Interval> dashes_;
    double period_ = 0;
    double phase_ = 0;
};

/// Adds the ranges of distance in which a segment comes near the window, merging those that touch.
void add_near_ranges(const Cubic2& in_pixels, const Box2& near, Interval t, const auto& distance_at,
                     std::vector<Interval>& ranges) {
    const Box2 box = bounds(in_pixels.between(t.from, t.to));
    if (!box.overlaps(near)) {
        return;
    }
    const double middle = (t.from + t.to) / 2;
    if (largest_magnitude(box.size()) > near.size().x && t.to - t.from > 1e-15) {
        add_near_ranges(in_pixels, near, {t.from, middle}, distance_at, ranges);
        add_near_ranges(in_pixels, near, {middle, t.to}, distance_at, ranges);
    } else if (!ranges.empty() && distance_at(t.from) <= ranges.back().to * (1 + 1e-11)) {
        ranges.back().to = distance_at(t.to);
    } else {
        ranges.push_back({distance_at(t.from), distance_at(t.to)});
    }
}

Contours dashes_near_window(const Path2& path, const DashSequence& dashes, const Affine& to_window, double margin) {
    const ArcLengthTable<Vec2> table{path};
    const double length = table.length();
    // Dashes are meant to meet corners and ends exactly, which sums of lengths do only this closely.
    const double snap = 1e-12 * length + path.segment(0).rounding_noise();
    const auto place = [&](double distance) {
        const PathParameter found = table.parameter_at(distance);
        for (const double corner : {1.0, 0.0}) {
            if (std::abs(table.distance_at({found.segment, corner}) - distance) <= snap) {
                const bool has_next = corner == 1 && found.segment + 1 < path.segment_count();
                return has_next ? PathParameter{found.segment + 1, 0} : PathParameter{found.segment, corner};
            }
        }
        return found;
    };
    const bool wraps = path.closed() && dashes[dashes.first_reaching(2 * snap)].from <= snap &&
                       dashes[dashes.first_reaching(length - snap)].from < length - snap;

    std::vector<Interval> ranges;
    for (std::size_t segment = 0; segment < path.segment_count(); ++segment) {
        const auto distance_at = [&](double t) { return table.distance_at({segment, t}); };
        add_near_ranges(to_window(path.segment(segment)), window.grown(Vec2{margin}), {0, 1}, distance_at, ranges);
    }

    Contours contours;
    contours.some_left_out = ranges.size() != 1 || ranges[0].from > 0 || ranges[0].to < length * (1 - 1e-11);
    double next = -HUGE_VAL;
    for (const Interval range : ranges) {
        const double first = std::max(next, dashes.first_reaching(range.from - snap));
        next = dashes.first_reaching(range.to + snap) + 1;
        check_dash_count(static_cast<double>(contours.list.size()) + next - first);
        for (std::size_t i = 0; static_cast<double>(i) < next - first; ++i) {
            const auto [from, to] = dashes[first + static_cast<double>(i)];
            if (std::abs(from) <= snap || (to > snap && from < length - snap)) {
                contours.list.push_back({.from = place(from),
                                         .to = place(to),
                                         .joins_before = wraps && from <= snap && to > snap,
                                         .joins_after = wraps && to >= length - snap});
            }
        }
    }
    return contours;
}

} // namespace

Contours contours_near_window(const Path3& path, const Stroke& stroke, const Affine& to_window, double margin) {
    const std::vector<double> pattern = stroke.dash_pattern();
    if (pattern.empty()) {
        return {.list = {{{0, 0}, {path.segment_count() - 1, 1}, path.closed(), path.closed()}}};
    }
    return dashes_near_window(plan(path), {pattern, stroke.dash_offset}, to_window, margin);
}

} // namespace curvet::gpu
