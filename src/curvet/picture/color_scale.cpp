#include "curvet/picture/color_scale.hpp"

#include "curvet/road/speed.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace curvet {
namespace {

using Stops = std::array<Color, 5>;

/// From tight or slow to easy, and from downhill to uphill. Neither sets red against green.
constexpr Stops warning{
    {{0.75F, 0.07F, 0.16F}, {0.96F, 0.47F, 0.13F}, {0.95F, 0.8F, 0.25F}, {0.4F, 0.78F, 0.78F}, {0.2F, 0.47F, 0.86F}}};
constexpr Stops diverging{
    {{0.1F, 0.24F, 0.66F}, {0.27F, 0.6F, 0.88F}, {0.66F, 0.66F, 0.64F}, {0.95F, 0.55F, 0.2F}, {0.72F, 0.07F, 0.14F}}};

constexpr double radius_range = 100;

} // namespace

double round_number_above(double value) {
    const double power = std::pow(10.0, std::floor(std::log10(value)));
    for (const double factor : {1.0, 2.0, 5.0}) {
        if (value <= factor * power * (1 + 1e-9)) {
            return factor * power;
        }
    }
    return 10 * power;
}

ColorScale::ColorScale(ColorBy quantity, std::span<const Road* const> roads) : quantity_(quantity) {
    constexpr double samples = 4000;
    double length = 0;
    for (const Road* road : roads) {
        length += road->plan_length();
    }
    std::vector<double> values;
    for (const Road* road : roads) {
        const int count = length > 0 ? static_cast<int>(std::ceil(road->plan_length() / length * samples)) : 0;
        for (int i = 0; i < count; ++i) {
            const double value = std::abs(value_of(road_at(*road, road->plan_length() * (i + 0.5) / count)));
            if (!std::isnan(value)) {
                values.push_back(value);
            }
        }
    }
    // A few spikes, as traces have, must not take the colours from the rest.
    std::ranges::sort(values);
    const auto percentile = [&](std::size_t rank) { return values.empty() ? 0 : values[values.size() * rank / 100]; };
    if (quantity == ColorBy::curvature) {
        low_ = round_number_above(std::clamp(percentile(1), 1e-9, 1e4) / 2);
        high_ = low_ * radius_range;
    } else if (quantity == ColorBy::grade) {
        high_ = round_number_above(std::clamp(percentile(95), 1.0, 1e3));
        low_ = -high_;
    } else {
        low_ = 20 * std::floor(std::min(percentile(1), 400.0) / 20);
        high_ = low_ + (percentile(50) < 30 ? 60 : 120);
    }
}

double ColorScale::value_of(const RoadPoint& point) const {
    if (quantity_ == ColorBy::curvature) {
        return 1 / std::abs(point.curvature);
    }
    return quantity_ == ColorBy::grade ? 100 * point.grade : safe_speed(point);
}

double ColorScale::share_of(double value) const {
    return quantity_ == ColorBy::curvature ? std::log(value / low_) / std::log(radius_range)
                                           : (value - low_) / (high_ - low_);
}

Color ColorScale::at(double share) const {
    const Stops& stops = quantity_ == ColorBy::grade ? diverging : warning;
    const double place = (share > 0 ? std::min(share, 1.0) : 0) * static_cast<double>(stops.size() - 1);
    const std::size_t index = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    return lerp(stops.at(index), stops.at(index + 1), place - static_cast<double>(index));
}

std::string_view ColorScale::title() const {
    constexpr std::array<std::string_view, 3> titles{"Radius of curvature, m", "Grade, %", "Safe speed, km/h"};
    return titles.at(static_cast<std::size_t>(quantity_));
}

std::vector<ColorScale::Tick> ColorScale::ticks() const {
    std::vector<Tick> ticks;
    const int steps = quantity_ == ColorBy::grade ? 4 : 6;
    double value = low_;
    for (int i = 0; i <= steps; ++i) {
        const bool is_open_below = i == 0 && low_ != 0;
        const std::string_view bound = i == steps ? "≥" : "";
        ticks.push_back({share_of(value), fmt::format("{}{:g}", is_open_below ? "≤" : bound, value)});
        value =
            quantity_ == ColorBy::curvature ? round_number_above(value * 1.5) : lerp(low_, high_, (i + 1.0) / steps);
    }
    return ticks;
}

} // namespace curvet
