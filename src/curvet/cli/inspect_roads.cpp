#include "curvet/cli/inspect_roads.hpp"

#include "curvet/curves/continuity.hpp"
#include "curvet/road/distances.hpp"
#include "curvet/road/measures.hpp"

#include <fmt/format.h>

namespace curvet::cli {
namespace {

Continuity continuity_of(const RoadJoint& joint) {
    if (joint.gap > allowed_gap) {
        return Continuity::disconnected;
    }
    if (std::abs(joint.kink) > allowed_kink) {
        return Continuity::c0;
    }
    return std::abs(joint.curvature_jump) > 1e-6 ? Continuity::g1 : Continuity::g2;
}

/// A map's segments are its own, not the cubics that stand in for them.
void measure_as_given(Json& path, const Road& road) {
    path["length"] = RoadDistances{road}.length();
    path["segments"] = road.segments.size();
    path["joints"] = Json::array();
    for (const RoadJoint& joint : road_joints(road)) {
        path["joints"].push_back({{"continuity", name(continuity_of(joint))},
                                  {"station", joint.station},
                                  {"gap", joint.gap},
                                  {"kink", std::abs(joint.kink)}});
    }
}

/// Control characters in a file must not reach the terminal.
std::string printable(std::string text) {
    std::ranges::replace_if(
        text, [](char each) { return static_cast<unsigned char>(each) < ' ' || each == '\x7F'; }, '?');
    return text;
}

} // namespace

void add_road_measures(Json& path, const Road& road, std::span<const RoadFinding> findings, bool in_plan) {
    if (road.spline.empty()) {
        measure_as_given(path, road);
    }
    path["id"] = road.id;
    for (const auto& [key, text] : {std::pair{"name", &road.name}, {"junction", &road.junction}}) {
        if (!text->empty()) {
            path[key] = *text;
        }
    }
    path["plan_length"] = road.plan_length();
    if (in_plan) {
        const RoadExtreme radius = min_plan_radius(road);
        path["min_radius"] = radius.value;
        path["min_radius_station"] = std::isinf(radius.value) ? Json{} : Json(radius.station);
    }
    path["min_radius_method"] =
        fmt::format("curvature of the {} in {}", road.spline.empty() ? "geometry" : road.spline + " spline",
                    in_plan ? "plan" : "space");
    if (road.spline == "catmull-rom" && in_plan) {
        path["min_radius_c2"] = min_c2_radius(road);
    }
    const RoadExtreme grade = max_grade(road);
    path["max_grade"] = 100 * grade.value;
    path["max_grade_station"] = grade.station;
    path["findings"] = Json::array();
    for (const RoadFinding& finding : findings) {
        path["findings"].push_back({{"kind", flaw_kind_names.at(static_cast<std::size_t>(finding.kind))},
                                    {"station", finding.station},
                                    {"value", finding.value},
                                    {"detail", finding.detail}});
    }
}

std::string road_text(const Json& path) {
    const auto number = [&](const char* key) { return path[key].get<double>(); };
    std::string text;
    if (std::isfinite(number("min_radius"))) {
        text += fmt::format(
            "              {}by the {}\n",
            path.contains("min_radius_station") ? fmt::format("at station {:.1f}, ", number("min_radius_station")) : "",
            printable(path["min_radius_method"]));
        if (path.contains("min_radius_c2")) {
            text +=
                fmt::format("              {:.6g} for a C2 spline through the same points\n", number("min_radius_c2"));
        }
    }
    text += fmt::format("  road        {}{}{}\n  plan length {:.10g}\n", printable(path["id"]),
                        path.contains("name") ? ", " + printable(path["name"]) : "",
                        path.contains("junction") ? ", in junction " + printable(path["junction"]) : "",
                        number("plan_length"));
    return text + (number("max_grade") > 0 ? fmt::format("  max grade   {:.4g}% at station {:.1f}\n",
                                                         number("max_grade"), number("max_grade_station"))
                                           : "  max grade   none (level)\n");
}

std::string summary_text(std::span<const Road> roads, std::span<const RoadFinding> findings) {
    double length = 0;
    for (const Road& road : roads) {
        length += road.plan_length();
    }
    std::string text =
        fmt::format("{} road{}, {:.1f} m in plan, {} finding{}\n", roads.size(), roads.size() == 1 ? "" : "s", length,
                    findings.size(), findings.size() == 1 ? "" : "s");
    for (const RoadFinding& finding : findings) {
        text += fmt::format("  {:<11} road {}, station {:.2f}: {}\n",
                            flaw_kind_names.at(static_cast<std::size_t>(finding.kind)),
                            printable(roads[finding.road].id), finding.station, printable(finding.detail));
    }
    return text;
}

} // namespace curvet::cli
