#include "curvet/picture/plot.hpp"

#include "curvet/picture/sheet.hpp"
#include "curvet/road/speed.hpp"

#include <fmt/format.h>

namespace curvet {
namespace {

constexpr Vec2 canvas{1500, 1040};
constexpr int even_samples = 3000;
constexpr Color rule{0.87F, 0.88F, 0.9F};
constexpr Color red{0.8F, 0.15F, 0.15F};

struct Ruler {
    double low = 0;
    double high = 1;
    double step = 1;

    /// With round ends, and at least `least` long.
    static Ruler around(double low, double high, double least) {
        const double step = round_number_above(std::max({high - low, least, 1e-9 * std::abs(high)}) / 6);
        const double slack = std::max(least - (high - low), step / 100) / 2;
        return {low == 0 && high > 0 ? 0 : std::floor((low - slack) / step) * step,
                std::ceil((high + slack) / step) * step, step};
    }

    [[nodiscard]] double share(double value) const { return std::clamp((value - low) / (high - low), 0.0, 1.0); }

    [[nodiscard]] std::vector<double> ticks() const {
        std::vector<double> values;
        for (int i = 0; low + i * step <= high + step * 1e-6; ++i) {
            values.push_back(std::round(low / step + i) * step + 0.0);
        }
        return values;
    }
};

struct Chart {
    Box2 frame;
    Ruler x;
    Ruler y;

    [[nodiscard]] Vec2 operator()(Vec2 value) const {
        return {lerp(frame.min.x, frame.max.x, x.share(value.x)), lerp(frame.max.y, frame.min.y, y.share(value.y))};
    }

    void draw(Sheet& sheet, std::string_view title, std::vector<Vec2> values, Color color) const {
        sheet.text(title, frame.min - Vec2{0, 12}, Align::left, 17);
        for (const double tick : y.ticks()) {
            const Vec2 left = (*this)({x.low, tick});
            sheet.line({left, {frame.max.x, left.y}}, {}, tick == 0 ? lerp(rule, black, 0.35) : rule);
            sheet.text(fmt::format("{:.8g}", tick), left + Vec2{-8, 5}, Align::right, 14);
        }
        for (const double tick : x.ticks()) {
            const Vec2 bottom = (*this)({tick, y.low});
            sheet.line({bottom, {bottom.x, frame.min.y}}, {}, rule);
            sheet.text(fmt::format("{:.8g}", tick), bottom + Vec2{0, 20}, Align::center, 14);
        }
        std::erase_if(values, [](Vec2 value) { return std::isnan(value.y); });
        std::ranges::transform(values, values.begin(), *this);
        if (!values.empty()) {
            sheet.line(values, {.width = 1.8, .join = Join::round}, color);
        }
    }
};

/// Evenly spread, and on both sides of each joint, where peaks and jumps are.
std::vector<double> stations_of(const Road& road) {
    std::vector<double> stations;
    const double end = std::nextafter(road.plan_length(), 0.0);
    for (int i = 0; i <= even_samples; ++i) {
        stations.push_back(end * i / even_samples);
    }
    for (const RoadSegment& segment : road.segments) {
        stations.insert(stations.end(), {std::min(segment.start, end), std::nextafter(segment.end, 0.0)});
    }
    std::ranges::sort(stations);
    return stations;
}

/// Of the finite values, without this share of them at either extreme.
std::pair<double, double> range_of(std::span<const Vec2> values, double trimmed = 0) {
    std::vector<double> sorted;
    for (const Vec2 value : values) {
        if (std::isfinite(value.y)) {
            sorted.push_back(value.y);
        }
    }
    if (sorted.empty()) {
        return {0, 0};
    }
    std::ranges::sort(sorted);
    const auto skipped = static_cast<std::size_t>(static_cast<double>(sorted.size()) * trimmed);
    return {sorted[skipped], sorted[sorted.size() - 1 - skipped]};
}

} // namespace

Scene plot_of(const Road& road, std::string_view title, std::optional<double> design_speed) {
    if (!(road.plan_length() > 0)) {
        throw InputError("a path that has no length in plan cannot be plotted");
    }
    std::vector<Vec2> curvatures;
    std::vector<Vec2> heights;
    std::vector<Vec2> speeds;
    for (const double station : stations_of(road)) {
        const RoadPoint point = road_at(road, station);
        curvatures.emplace_back(station, 1000 * point.curvature);
        heights.emplace_back(station, point.position.z);
        speeds.emplace_back(station, safe_speed(point));
    }

    FontLibrary fonts;
    Sheet sheet{canvas, {}, fonts};
    const Vec2 size = sheet.size();
    const Ruler along{0, road.plan_length(), round_number_above(road.plan_length() / 14)};
    const auto chart = [&](int row, const Ruler& y) {
        const double pitch = (size.y - 96) / 3;
        return Chart{{{96, 96 + row * pitch}, {size.x - 44, 26 + (row + 1) * pitch}}, along, y};
    };
    sheet.text(title, {96, 40}, Align::left, 22);
    sheet.text("Distance along the road in plan, m", {size.x / 2, size.y - 20}, Align::center, 17);

    // A spike at a near reversal would flatten all the bends, so it runs off the chart.
    const auto [least, most] = range_of(curvatures);
    const auto [usual_least, usual_most] = range_of(curvatures, 0.02);
    const double limit = std::max(4 * std::max(-usual_least, usual_most), 200.0);
    const Ruler bends = Ruler::around(std::clamp(least, -limit, 0.0), std::clamp(most, 0.0, limit), 2);
    const bool is_cut = least < bends.low || most > bends.high;
    chart(0, bends).draw(sheet,
                         fmt::format("Curvature, 1/km, positive to the left{}", is_cut ? "; spikes are cut off" : ""),
                         curvatures, {0.12F, 0.4F, 0.96F});

    const auto [lowest, highest] = range_of(heights);
    chart(1, Ruler::around(lowest, highest, 2)).draw(sheet, "Height, m", heights, {0.05F, 0.55F, 0.4F});

    const double top = std::max({140.0, 1.3 * design_speed.value_or(0), 1.3 * std::min(range_of(speeds).first, 300.0)});
    const Chart last = chart(2, Ruler::around(0, top, 1));
    last.draw(sheet, fmt::format("Safe speed, km/h, up to {:g}", last.y.high), speeds, {0.9F, 0.42F, 0.05F});
    if (design_speed) {
        const Vec2 right = last({along.high, *design_speed});
        sheet.line({{last.frame.min.x, right.y}, right}, {.width = 1.5, .dash = {8, 5}}, red);
        sheet.text(fmt::format("Design speed {:g} km/h, dashed", *design_speed), {right.x, last.frame.min.y - 12},
                   Align::right, 15, red);
    }
    Scene scene{.size = canvas, .background = white};
    append(scene, std::move(sheet).finish());
    return scene;
}

} // namespace curvet
