#include "curvet/reference/ramp.hpp"

#include "curvet/reference/mixing.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace curvet::reference {

RampColors::RampColors(const Ramp& ramp) : first_(ramp.stops.front().color.straight()) {
    for (std::size_t i = 1; i < ramp.stops.size(); ++i) {
        const Stop& from = ramp.stops[i - 1];
        const Stop& to = ramp.stops[i];
        const Change change{(from.offset + to.offset) / 2, to.offset - from.offset,
                            to.color.straight() - from.color.straight()};
        changes_.push_back(change);
        if (ramp.spread == Spread::reflect) {
            changes_.push_back({2 - change.middle, change.length, -change.by});
        }
    }
    if (ramp.spread == Spread::repeat) {
        changes_.push_back({1, 0, first_ - ramp.stops.back().color.straight()});
        period_ = 1;
    } else if (ramp.spread == Spread::reflect) {
        period_ = 2;
    }
}

glm::vec4 RampColors::at(double t, double per_pixel) const {
    if (period_ == 0) {
        return from_straight(first_ + changes_before(t, per_pixel));
    }
    // Over a whole number of periods the result is the mean colour, and beyond that it stays near it.
    per_pixel = std::min(per_pixel, 16 * period_);
    t = std::fmod(t, period_);
    glm::vec4 color = first_;
    const auto period_of = [&](double place) { return static_cast<int>(std::floor(place / period_)); };
    for (int period = period_of(t - per_pixel / 2); period <= period_of(t + per_pixel / 2); ++period) {
        color += changes_before(t - period * period_, per_pixel);
    }
    return from_straight(color);
}

glm::vec4 RampColors::changes_before(double t, double per_pixel) const {
    glm::vec4 sum{0};
    for (const Change& change : changes_) {
        const double length = std::max({change.length, per_pixel, std::numeric_limits<double>::min()});
        sum += change.by * static_cast<float>(std::clamp((t - change.middle) / length + 0.5, 0.0, 1.0));
    }
    return sum;
}

} // namespace curvet::reference
