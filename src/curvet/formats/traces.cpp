#include "curvet/formats/traces.hpp"

#include <GeographicLib/AzimuthalEquidistant.hpp>
#include <fmt/format.h>

#include <algorithm>

namespace curvet {
namespace {

constexpr double same_place = 0.5;
/// A receiver stands still where it turns back this often without leaving a circle of this radius.
constexpr int jitter_reversals = 4;
constexpr double jitter_radius = 8;
/// Heights are fitted over this distance to either side.
constexpr double smoothing_reach = 100;

double plan_distance(Vec3 a, Vec3 b) { return glm::distance(Vec2{a}, Vec2{b}); }

std::vector<double> chord_stations(const std::vector<Vec3>& points) {
    std::vector<double> stations(points.size());
    for (std::size_t i = 1; i < points.size(); ++i) {
        stations[i] = stations[i - 1] + plan_distance(points[i - 1], points[i]);
    }
    return stations;
}

void fill_heights(std::vector<Vec3>& points) {
    const std::vector<double> stations = chord_stations(points);
    std::size_t first_missing = 0;
    for (std::size_t known = 0; known <= points.size(); ++known) {
        if (known < points.size() && std::isnan(points[known].z)) {
            continue;
        }
        const std::size_t before = first_missing > 0 ? first_missing - 1 : known;
        const std::size_t after = known < points.size() ? known : before;
        for (std::size_t i = first_missing; i < known; ++i) {
            const double span = before < after ? stations[after] - stations[before] : 0;
            const double share = span > 0 ? (stations[i] - stations[before]) / span : 0;
            points[i].z = after < points.size() ? lerp(points[before].z, points[after].z, share) : 0;
        }
        first_missing = known + 1;
    }
}

/// Both ends stay, unless they are all that is left and are in one place.
void merge_repeats(Waypoints& trace) {
    const std::vector<Vec3>& points = trace.points;
    std::vector<std::size_t> kept{0};
    for (std::size_t i = 1; i < points.size(); ++i) {
        if (plan_distance(points[kept.back()], points[i]) >= same_place) {
            kept.push_back(i);
        }
    }
    if (kept.size() > 1 && plan_distance(points[kept[kept.size() - 2]], points.back()) >= same_place) {
        kept.back() = points.size() - 1;
    }
    trace.keep(kept);
}

void merge_jitter(Waypoints& trace) {
    constexpr std::size_t longest_calm = 30; ///< Points without a reversal.
    std::vector<Vec3>& points = trace.points;
    const auto reverses = [&](std::size_t i) {
        return i > 0 && i + 1 < points.size() &&
               glm::dot(Vec2{points[i] - points[i - 1]}, Vec2{points[i + 1] - points[i]}) < 0;
    };
    std::vector<std::size_t> kept;
    for (std::size_t first = 0; first < points.size(); ++first) {
        kept.push_back(first);
        Vec3 sum{0.0};
        Vec3 middle = points[first];
        Vec3 middle_at_last = middle;
        std::size_t last = first;
        int reversals = 0;
        for (std::size_t i = first; reverses(first) && i < points.size() && i < last + longest_calm &&
                                    plan_distance(points[i], middle) < jitter_radius;
             ++i) {
            sum += points[i];
            middle = sum / static_cast<double>(i + 1 - first);
            if (reverses(i)) {
                ++reversals;
                last = i;
                middle_at_last = middle;
            }
        }
        if (reversals >= jitter_reversals) {
            points[first] = middle_at_last;
            first = last;
        }
    }
    trace.keep(kept);
}

/// Fits a line to the heights around each point, which leaves an even slope as it is, and points that lie far apart.
void smooth_heights(std::vector<Vec3>& points) {
    const std::vector<double> stations = chord_stations(points);
    const std::vector<Vec3> raw = points;
    for (std::size_t i = 0; i < raw.size(); ++i) {
        Vec3 moments{0.0};
        Vec2 rises{0.0};
        const auto first = std::ranges::upper_bound(stations, stations[i] - smoothing_reach) - stations.begin();
        for (auto j = static_cast<std::size_t>(first); j < raw.size() && stations[j] < stations[i] + smoothing_reach;
             ++j) {
            const double x = (stations[j] - stations[i]) / smoothing_reach;
            const double weight = (1 - x * x) * (1 - x * x);
            moments += weight * Vec3{1, x, x * x};
            rises += weight * (raw[j].z - raw[i].z) * Vec2{1, x};
        }
        if (const double spread = moments.x * moments.z - moments.y * moments.y; spread > 1e-12) {
            points[i].z += (rises.x * moments.z - rises.y * moments.y) / spread;
        }
    }
}

} // namespace

GeoPoint geo_point(double latitude, double longitude) {
    if (!(std::abs(latitude) <= 90 && std::abs(longitude) <= 360)) {
        throw std::invalid_argument(fmt::format("there is no place at latitude {}, longitude {}", latitude, longitude));
    }
    return {latitude, longitude};
}

Vec2 project(GeoPoint point, std::optional<GeoPoint>& origin) {
    static const GeographicLib::AzimuthalEquidistant projection;
    const GeoPoint centre = origin.value_or(point);
    origin = centre;
    Vec2 place{0.0};
    projection.Forward(centre.latitude, centre.longitude, point.latitude, point.longitude, place.x, place.y);
    return place + 0.0;
}

bool clean_trace(Waypoints& trace) {
    if (trace.points.empty()) {
        return false;
    }
    trace.is_trace = true;
    fill_heights(trace.points);
    merge_repeats(trace);
    merge_jitter(trace);
    merge_repeats(trace);
    smooth_heights(trace.points);
    std::vector<Vec3>& points = trace.points;
    if (points.size() < 4 || plan_distance(points.front(), points.back()) >= same_place) {
        return false;
    }
    // Ends that differ in height would make a cliff.
    const std::vector<double> stations = chord_stations(points);
    const double step = points.back().z - points.front().z;
    if (std::abs(step) > jitter_radius / 2 + stations.back() / 1000) {
        return false;
    }
    for (std::size_t i = 0; i < points.size(); ++i) {
        points[i].z -= step * stations[i] / stations.back();
    }
    points.back() = points.front();
    return true;
}

void add_trace(Document& document, Waypoints trace, const std::string& name, std::optional<bool> closed) {
    const bool returns = clean_trace(trace);
    if (trace.points.size() >= 2) {
        Road& road = document.roads.emplace_back(road_through(std::move(trace), closed.value_or(returns)));
        road.id = std::to_string(document.roads.size() - 1);
        road.name = name;
    }
}

} // namespace curvet
