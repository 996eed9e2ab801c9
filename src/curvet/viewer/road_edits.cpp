#include "curvet/viewer/road_edits.hpp"

#include "curvet/scene/errors.hpp"

#include <glm/trigonometric.hpp>

namespace curvet::viewer {
namespace {

std::size_t knot_count(const Road& road) { return road.segments.size() + (road.closed ? 0 : 1); }

double station_of(const Road& road, std::optional<std::size_t> knot) {
    const std::size_t index = knot.value_or(0) % knot_count(road);
    return index < road.segments.size() ? road.segments[index].start : road.plan_length();
}

Json at_each_knot(const Road& road, const RoadProfile& profile, double factor = 1) {
    Json values;
    for (std::size_t knot = 0; knot < knot_count(road); ++knot) {
        values.push_back(tidied(factor * profile(station_of(road, knot))));
    }
    return values;
}

void scale(Json& width, double factor) {
    if (width.is_number()) {
        width = tidied(width.get<double>() * factor);
    } else if (width.is_array()) {
        for (Json& each : width) {
            scale(each, factor);
        }
    } else {
        for (Json& cubic : width["cubics"]) {
            const Json start = cubic[0];
            scale(cubic, factor);
            cubic[0] = start;
        }
    }
}

} // namespace

std::vector<Json*> lane_widths(Json& road) {
    std::vector<Json*> widths;
    for (const char* key : {"width", "left", "right", "sections"}) {
        if (!road.contains(key)) {
            continue;
        }
        Json& value = road[key];
        if (!value.is_array() || (!value.empty() && !value.front().is_object())) {
            widths.push_back(&value);
            continue;
        }
        for (Json& part : value) {
            std::ranges::copy(lane_widths(part), std::back_inserter(widths));
        }
    }
    return widths;
}

double width_of(const Road& road, std::optional<std::size_t> knot) {
    const double station = station_of(road, knot);
    const LaneSection* section = section_at(road, station);
    if (section == nullptr) {
        return 0;
    }
    const std::vector<double> edges = lane_edges(road, *section, station);
    return edges.back() - edges.front();
}

double bank_of(const Road& road, std::optional<std::size_t> knot) {
    return glm::degrees(road.bank(station_of(road, knot)));
}

void set_width(Json& entry, const Road& road, std::optional<std::size_t> knot, double width) {
    const double now = width_of(road, knot);
    if (road.sections.empty()) {
        entry["road"]["width"] = tidied(width);
        return;
    }
    if (!(now > 0 && width > 0)) {
        throw InputError("lanes keep their shares of the width, so it must be above 0");
    }
    for (Json* each : lane_widths(entry["road"])) {
        if (knot && !each->is_object()) {
            if (each->size() == 1) {
                *each = std::vector<double>(knot_count(road), each->front());
            }
            each = &(*each)[*knot % knot_count(road)];
        }
        scale(*each, width / now);
    }
}

void set_bank(Json& entry, const Road& road, std::optional<std::size_t> knot, double degrees) {
    Json& bank = entry["road"]["bank"];
    if (!knot) {
        bank = tidied(degrees);
        return;
    }
    if (!bank.is_array() || bank.size() != knot_count(road)) {
        bank = at_each_knot(road, road.bank, glm::degrees(1.0));
    }
    bank[*knot % knot_count(road)] = tidied(degrees);
}

void pin_to_knots(Json& entry, const Road& road) {
    Json& own = entry["road"];
    if (own.contains("bank") && own["bank"].is_object()) {
        own["bank"] = at_each_knot(road, road.bank, glm::degrees(1.0));
    }
    const std::vector<Json*> widths = lane_widths(own);
    if (road.sections.size() == 1 && road.sections[0].left.size() == 1 && road.sections[0].right.size() == 1 &&
        widths.size() == 2) {
        *widths[0] = at_each_knot(road, road.sections[0].left[0].width);
        *widths[1] = at_each_knot(road, road.sections[0].right[0].width);
    }
}

} // namespace curvet::viewer
