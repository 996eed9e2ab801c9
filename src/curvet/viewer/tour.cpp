#include "curvet/viewer/tour.hpp"

#include "curvet/picture/views.hpp"

#include <fmt/format.h>

namespace curvet::viewer {

const std::vector<RoadFinding>& Tour::findings() {
    if (revision_ != draft_->revision()) {
        findings_ = road_findings(draft_->roads());
        revision_ = draft_->revision();
    }
    return findings_;
}

void Tour::visit(const RoadFinding& finding) {
    constexpr double span = 80;
    road = finding.road;
    station = finding.station;
    driving = false;
    view_->sit({});
    view_->look_at(road_at(draft_->roads().at(road), station).position, span);
}

void Tour::advance(double seconds) {
    const std::vector<Road>& roads = draft_->roads();
    driving = driving && !roads.empty();
    view_->sit({});
    if (roads.empty()) {
        return;
    }
    road = std::min(road, roads.size() - 1);
    const double length = roads[road].plan_length();
    station = std::clamp(station, 0.0, length);
    if (driving) {
        station += seconds * speed / 3.6;
        station = length > 0 && station > length ? std::fmod(station, length) : std::min(station, length);
        view_->sit(driver_view(roads[road], station, view_->area().size()).camera);
    }
}

void Tour::draw(Sketch& sketch) {
    const std::vector<Road>& roads = draft_->roads();
    for (const RoadFinding& finding : findings()) {
        const Vec3 point = road_at(roads[finding.road], finding.station).position;
        sketch.dot({{0.86F, 0.12F, 0.24F, 0.55F}, 20}, point);
        if (finding.road == road && finding.station == station) {
            sketch.label(point, finding.detail, ink::red);
        }
    }
    if (driving) {
        sketch.labels.push_back({sketch.view().area().min + Vec2{16}, readings(), ink::dark});
    } else if (road < roads.size() && station > 0) {
        sketch.dot({ink::green, 10}, road_at(roads[road], station).position);
    }
}

std::string Tour::readings() const {
    const RoadPoint at = road_at(draft_->roads().at(road), station);
    const bool is_straight = std::abs(at.curvature) < 1e-5;
    const std::string radius =
        fmt::format("{:.1f} m {}", 1 / std::abs(at.curvature), at.curvature > 0 ? "left" : "right");
    return fmt::format("Station {:.1f} m\nRadius {}\nGrade {:+.1f}%", station, is_straight ? "straight" : radius,
                       100 * at.grade);
}

} // namespace curvet::viewer
