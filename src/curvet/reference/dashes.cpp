#include "curvet/reference/dashes.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace curvet::reference {
namespace {

/// Repeats of the pattern are numbered from the one that holds the start of the path.
struct Repeats {
    double first = 0;
    double count = 0;
};

class Dasher {
public:
    Dasher(const Path2& path, const Stroke& stroke)
        : path_(&path), table_(path), pattern_(stroke.dash_pattern()),
          period_(std::accumulate(pattern_.begin(), pattern_.end(), 0.0)),
          origin_(-std::fmod(stroke.dash_offset, period_) - (stroke.dash_offset < 0 ? period_ : 0)),
          slack_(1e-12 * table_.length() + path.segment(0).rounding_noise()) {}

    void visit_showing(const MayShow& may_show, const std::function<void(const Dash&)>& visit) const {
        const Repeats all{0, std::floor((table_.length() - origin_) / period_) + 1};
        std::vector<Repeats> showing;
        find_showing(all, std::max(1024.0, all.count / 1e9), may_show, showing);
        bool starts_drawn = false;
        for_each_interval({0, 1}, [&](double from, double to) { starts_drawn |= from <= slack_ && to > slack_; });
        bool ends_drawn = false;
        for_each_interval({all.count - 2, 2}, [&](double from, double to) {
            ends_drawn |= from < table_.length() - slack_ && to >= table_.length() - slack_;
        });
        const bool wraps = path_->closed() && starts_drawn && ends_drawn;
        for (const Repeats repeats : showing) {
            for_each_interval(repeats, [&](double from, double to) {
                visit({.from = place(from),
                       .to = place(to),
                       .joined_at_start = wraps && from <= slack_ && to > slack_,
                       .joined_at_end = wraps && to >= table_.length() - slack_});
            });
        }
    }

private:
    void find_showing(Repeats repeats, double batch, const MayShow& may_show, std::vector<Repeats>& found) const {
        const double half = repeats.count * period_ / 2;
        const PathParameter middle = table_.parameter_at(origin_ + repeats.first * period_ + half);
        if (!may_show(path_->segment(middle.segment)(middle.t), half)) {
            return;
        }
        if (repeats.count <= batch) {
            found.push_back(repeats);
            check_dash_count(static_cast<double>(found.size() * pattern_.size()) * repeats.count / 2);
            return;
        }
        const double left = std::floor(repeats.count / 2);
        find_showing({repeats.first, left}, batch, may_show, found);
        find_showing({repeats.first + left, repeats.count - left}, batch, may_show, found);
    }

    /// A dash that only touches the path from outside is not drawn, unless it is a dot on the start.
    template <class Visit> void for_each_interval(Repeats repeats, const Visit& visit) const {
        for (std::size_t i = 0; i < static_cast<std::size_t>(repeats.count); ++i) {
            double from = origin_ + (repeats.first + static_cast<double>(i)) * period_;
            for (std::size_t k = 0; k < pattern_.size(); k += 2) {
                const double to = from + pattern_[k];
                const bool on_start = std::abs(from) <= slack_;
                if (on_start || (to > slack_ && from < table_.length() - slack_)) {
                    visit(from, to);
                }
                from = to + pattern_[k + 1];
            }
        }
    }

    /// A distance that misses a joint by rounding alone is put on it, so that no sliver of a dash turns the corner.
    [[nodiscard]] PathParameter place(double distance) const {
        const PathParameter ahead = table_.parameter_at(distance + slack_);
        const PathParameter joint{ahead.segment, 0};
        if (ahead.t < 1 && distance - table_.distance_at(joint) <= slack_) {
            return joint;
        }
        return ahead.t == 1 ? ahead : table_.parameter_at(distance);
    }

    const Path2* path_;
    ArcLengthTable<Vec2> table_;
    std::vector<double> pattern_;
    double period_;
    double origin_;
    double slack_;
};

} // namespace

void for_each_dash(const Path2& path, const Stroke& stroke, const MayShow& may_show,
                   const std::function<void(const Dash&)>& visit) {
    if (stroke.dash_pattern().empty()) {
        visit({{0, 0}, {path.segment_count() - 1, 1}, path.closed(), path.closed()});
    } else {
        Dasher{path, stroke}.visit_showing(may_show, visit);
    }
}

} // namespace curvet::reference
