#include "curvet/road/speed.hpp"

#include <algorithm>

namespace curvet {
namespace {

constexpr std::array frictions{0.35, 0.23, 0.17, 0.14, 0.12, 0.09};
constexpr double table_step = 20;
constexpr double table_end = table_step * frictions.size();

/// The square of the speed for each metre of radius. A point mass gives 127 (e + f) / (1 - e f). Road design drops
/// the divisor, which is within 4% of 1 up to its steepest bank, so only the bank beyond that enters it.
double grip(double speed, double superelevation) {
    constexpr double steepest_designed = 0.12;
    const double friction = side_friction(speed);
    const double divisor = 1 - std::max(superelevation - steepest_designed, 0.0) * friction;
    return divisor > 0 ? 127 * std::max(superelevation + friction, 0.0) / divisor : HUGE_VAL;
}

} // namespace

double side_friction(double speed) {
    const double place = std::clamp(speed, table_step, table_end) / table_step - 1;
    const std::size_t row = std::min(static_cast<std::size_t>(place), frictions.size() - 2);
    return lerp(frictions.at(row), frictions.at(row + 1), place - static_cast<double>(row));
}

double least_radius(double speed, double superelevation) { return speed * speed / grip(speed, superelevation); }

double safe_speed(const RoadPoint& point) {
    if (point.curvature == 0) {
        return HUGE_VAL;
    }
    const double radius = 1 / std::abs(point.curvature);
    const double tilt = superelevation(point);
    if (least_radius(table_end, tilt) <= radius) {
        return std::sqrt(radius * grip(table_end, tilt));
    }
    double safe = 0;
    double unsafe = table_end;
    while (unsafe - safe > 1e-6) {
        const double middle = (safe + unsafe) / 2;
        (least_radius(middle, tilt) <= radius ? safe : unsafe) = middle;
    }
    return safe;
}

} // namespace curvet
