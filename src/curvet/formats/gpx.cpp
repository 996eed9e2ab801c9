#include "curvet/formats/gpx.hpp"

#include "curvet/formats/text.hpp"
#include "curvet/formats/traces.hpp"
#include "curvet/formats/xml_stream.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace curvet {
namespace {

struct Line {
    std::size_t line = 0;
    std::string name;
    Waypoints trace;
};

std::string_view child_text(const XmlElement& element, std::string_view name) {
    const auto child =
        std::ranges::find(element.children, name, [](const XmlElement* each) { return local_name(*each); });
    return child == element.children.end() ? "" : trim((*child)->text);
}

Vec3 read_point(const XmlElement& element, const Origin& origin, std::optional<GeoPoint>& geo_origin) {
    const auto number = [&](std::string_view name, std::string_view text) {
        const std::optional<double> value = parse_number(text);
        if (!value || std::abs(*value) > max_magnitude / 10) {
            origin.fail(element.line, text.empty()
                                          ? fmt::format("the point has no {}", name)
                                          : fmt::format("{} is {}, which is not a usable number", name, quote(text)));
        }
        return *value;
    };
    const double latitude = number("lat", element.value("lat"));
    const double longitude = number("lon", element.value("lon"));
    const std::string_view height = child_text(element, "ele");
    const double z = height.empty() || lower_case(height) == "nan" ? std::nan("") : number("ele", height);
    try {
        return {project(geo_point(latitude, longitude), geo_origin), z};
    } catch (const std::invalid_argument& error) {
        origin.fail(element.line, error.what());
    }
}

/// Whether the points of one line are some of those of another, in the same order.
bool is_summary(const std::vector<Vec3>& brief, const std::vector<Vec3>& full) {
    const auto near = [](Vec3 a, Vec3 b) { return glm::distance(Vec2{a}, Vec2{b}) < 10; };
    auto place = full.begin();
    return !brief.empty() && brief.size() <= full.size() && near(brief.front(), full.front()) &&
           near(brief.back(), full.back()) && std::ranges::all_of(brief, [&](Vec3 point) {
               place = std::find_if(place, full.end(), [&](Vec3 other) { return near(point, other); });
               return place != full.end();
           });
}

/// A planner gives one trip both as a route and as a track, and either may have more of its points.
void drop_summaries(std::vector<Line>& lines, const std::vector<Line>& others, const Origin& origin) {
    std::erase_if(lines, [&](const Line& line) {
        const auto same = std::ranges::find_if(
            others, [&](const Line& other) { return is_summary(line.trace.points, other.trace.points); });
        if (same != others.end()) {
            origin.warn(line.line, fmt::format("left out a trip that line {} gives as well", same->line));
        }
        return same != others.end();
    });
}

} // namespace

Document parse_gpx(std::string_view text, const Origin& origin, std::optional<GeoPoint> geo_origin) {
    std::vector<Line> tracks;
    std::vector<Line> routes;
    Waypoints trace;
    stream_xml(text, origin, [&](const XmlElement& element) {
        const std::string_view name = local_name(element);
        if (element.parent == nullptr) {
            if (name != "gpx") {
                origin.fail(element.line, fmt::format("this is not GPX: its root is {}", quote(name)));
            }
            return false;
        }
        const std::string_view parent = local_name(*element.parent);
        if ((name == "trkpt" && parent == "trkseg") || (name == "rtept" && parent == "rte")) {
            trace.points.push_back(read_point(element, origin, geo_origin));
        } else if (name == "trkseg") {
            tracks.push_back(
                {element.line, std::string{child_text(*element.parent, "name")}, std::exchange(trace, {})});
        } else if (name == "rte") {
            routes.push_back({element.line, std::string{child_text(element, "name")}, std::exchange(trace, {})});
        } else {
            return parent == "gpx";
        }
        return true;
    });
    drop_summaries(routes, tracks, origin);
    drop_summaries(tracks, routes, origin);
    Document document{.geo_origin = geo_origin};
    for (auto* lines : {&tracks, &routes}) {
        for (Line& line : *lines) {
            add_trace(document, std::move(line.trace), line.name, origin.options.closed);
        }
    }
    if (document.roads.empty()) {
        origin.fail(1, "there is no track or route with points in two places; single waypoints are not a path");
    }
    return document;
}

} // namespace curvet
