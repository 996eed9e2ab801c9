#include "curvet/formats/json/road.hpp"

#include "curvet/formats/css_color.hpp"
#include "curvet/formats/json/values.hpp"
#include "curvet/road/stations.hpp"

#include <numbers>

namespace curvet::json {
namespace {

using namespace std::string_view_literals;
using Json = nlohmann::ordered_json;

constexpr double degree = std::numbers::pi / 180;

/// The profiles of a road that the file gives in the same way, with the unit that it gives them in.
struct ProfileKey {
    std::string_view key;
    RoadProfile Road::* member;
    double unit;
};
constexpr std::array profile_keys{ProfileKey{"bank", &Road::bank, degree},
                                  ProfileKey{"lane_offset", &Road::lane_offset, 1},
                                  ProfileKey{"left_crossfall", &Road::left_crossfall, degree},
                                  ProfileKey{"right_crossfall", &Road::right_crossfall, degree}};

std::string read_string(const Node& node) { return node.string(); }

int read_lane_number(const Node& node) { return static_cast<int>(node.number(-1e6, 1e6)); }

RoadProfile read_cubics(const Node& node, double unit) {
    node.allow_keys(std::array{"cubics"sv});
    return RoadProfile{node.at("cubics").list([&](const Node& piece) {
        const auto [start, a, b, c, d] = read_numbers<double, 5>(piece, "[start, a, b, c, d]");
        return RoadProfile::Piece{start, {{a * unit, b * unit, c * unit, d * unit}}};
    })};
}

RoadProfile read_profile(const Node& node, const Road& road, double unit, double lowest = -max_magnitude) {
    if (node.value().is_object()) {
        return read_cubics(node, unit);
    }
    const auto read = [&](const Node& value) { return value.number(lowest, max_magnitude) * unit; };
    return node.blamed_for([&] { return at_knots(road, read_one_or_more(node, read)); });
}

Marking read_marking(const Node& node) {
    node.allow_keys(std::array{"start"sv, "end"sv, "offset"sv, "width"sv, "color"sv, "dash"sv, "dash_start"sv});
    Marking marking{.start = read_or(node, "start", read_signed),
                    .end = read_or(node, "end", read_signed, HUGE_VAL),
                    .offset = read_or(node, "offset", read_signed),
                    .width = read_or(node, "width", read_length, Marking{}.width),
                    .color = read_or(node, "color", read_color, white),
                    .dash_start = read_or(node, "dash_start", read_signed)};
    if (const auto dash = node.find("dash")) {
        const std::vector<double> lengths = dash->list(read_length);
        dash->expect(lengths.size() == 2, "[dash, gap]");
        marking.dash = lengths[0];
        marking.gap = lengths[1];
    }
    return marking;
}

std::vector<Marking> read_markings(const Node& node) { return read_one_or_more(node, read_marking); }

/// A side is a list of lanes, or just the width of one with a line along its edge.
std::vector<Lane> read_side(const Node& node, const Road& road, double share = 1) {
    const nlohmann::json& value = node.value();
    if (!value.is_array() || (!value.empty() && !value.front().is_object())) {
        return {edged_lane(read_profile(node, road, share, 0))};
    }
    return node.list([&](const Node& lane) {
        lane.allow_keys(std::array{"type"sv, "width"sv, "markings"sv, "level"sv});
        return Lane{read_choice<LaneType>(lane, "type", lane_type_names), read_profile(lane.at("width"), road, 1, 0),
                    read_or(lane, "markings", read_markings), read_or(lane, "level", read_boolean)};
    });
}

LaneSection read_section(const Node& node, const Road& road) {
    const auto side = [&](const Node& lanes) { return read_side(lanes, road); };
    LaneSection section{read_or(node, "start", read_length), read_or(node, "left", side), read_or(node, "right", side),
                        read_or(node, "markings", read_markings)};
    if (const auto width = node.find("width")) {
        if (node.find("left") || node.find("right")) {
            width->fail("give either 'width' or 'left' and 'right'");
        }
        width->expect(!width->value().is_array() || (!width->value().empty() && width->value().front().is_number()),
                      "a number, or one for each point");
        section.left = section.right = read_side(*width, road, 0.5);
    }
    return section;
}

std::vector<LaneSection> read_sections(const Node& node, const Road& road) {
    constexpr std::array keys{"width"sv, "left"sv, "right"sv, "markings"sv, "start"sv};
    const bool has_own = std::ranges::any_of(keys, [&](std::string_view key) { return node.find(key).has_value(); });
    std::vector<LaneSection> sections;
    if (has_own) {
        sections.push_back(read_section(node, road));
        if (sections.front().left.empty() && sections.front().right.empty()) {
            node.fail("a road with markings needs a 'width', or a 'left' or 'right'");
        }
    }
    if (const auto list = node.find("sections")) {
        std::ignore = list->list([&](const Node& section) {
            section.allow_keys(keys);
            const double before = sections.empty() ? 0 : sections.back().start;
            if (sections.emplace_back(read_section(section, road)).start < before) {
                section.fail("a section cannot start before the one above it");
            }
            return 0;
        });
    }
    return sections;
}

void read_stations(const Node& node, Road& road) {
    const std::vector<double> stations = node.list(read_length);
    node.expect(stations.size() == road.segments.size() + 1 && stations.front() == 0 &&
                    std::ranges::is_sorted(stations),
                "a station for both ends and each joint, rising from 0");
    for (std::size_t i = 0; i < road.segments.size(); ++i) {
        road.segments[i].start = stations[i];
        road.segments[i].end = stations[i + 1];
    }
}

CrossShape read_cross_shape(const Node& node) {
    node.allow_keys(std::array{"station"sv, "height"sv});
    return {read_signed(node.at("station")), read_cubics(node.at("height"), 1)};
}

LaneLink read_link(const Node& node) {
    node.allow_keys(std::array{"lane"sv, "at_end"sv, "other_road"sv, "other_lane"sv, "other_at_end"sv});
    return {read_lane_number(node.at("lane")), read_or(node, "at_end", read_boolean), node.at("other_road").string(),
            read_lane_number(node.at("other_lane")), read_or(node, "other_at_end", read_boolean)};
}

/// Sets a member to the list of converted items, unless there are none.
template <class T, class Convert>
void add_list(Json& object, const char* key, const std::vector<T>& items, const Convert& convert) {
    for (const T& item : items) {
        object[key].push_back(convert(item));
    }
}

Json cubics_json(const RoadProfile& profile, double unit) {
    Json json = {{"cubics", Json::array()}};
    add_list(json, "cubics", profile.pieces(), [&](const RoadProfile::Piece& piece) {
        const auto [a, b, c, d] = piece.cubic.coefficients;
        return Json{piece.start, a / unit, b / unit, c / unit, d / unit};
    });
    return json;
}

Json profile_json(const RoadProfile& profile, double unit) {
    const double first = profile(0);
    return first >= 0 && profile == RoadProfile{first} ? Json(first / unit) : cubics_json(profile, unit);
}

Json marking_json(const Marking& marking) {
    Json json = {{"width", marking.width}, {"color", format_color(marking.color)}};
    for (const auto& [key, member] : {std::pair{"start", &Marking::start},
                                      {"end", &Marking::end},
                                      {"offset", &Marking::offset},
                                      {"dash_start", &Marking::dash_start}}) {
        if (marking.*member != Marking{}.*member) {
            json[key] = marking.*member;
        }
    }
    if (marking.gap > 0) {
        json["dash"] = {marking.dash, marking.gap};
    }
    return json;
}

Json lane_json(const Lane& lane) {
    Json json = {{"type", lane_type_names.at(static_cast<std::size_t>(lane.type))},
                 {"width", profile_json(lane.width, 1)}};
    add_list(json, "markings", lane.markings, marking_json);
    if (lane.level) {
        json["level"] = true;
    }
    return json;
}

Json section_json(const LaneSection& section) {
    Json json = {{"start", std::max(section.start, 0.0)}};
    add_list(json, "left", section.left, lane_json);
    add_list(json, "right", section.right, lane_json);
    add_list(json, "markings", section.markings, marking_json);
    return json;
}

constexpr std::array text_keys{std::pair{"id", &Road::id}, std::pair{"name", &Road::name},
                               std::pair{"junction", &Road::junction}, std::pair{"spline", &Road::spline}};

} // namespace

Road read_road(const Node& entry, std::size_t number) {
    static const std::vector entry_keys = path_keys({"road"});
    entry.allow_keys(entry_keys);
    const Node node = entry.at("road");
    node.allow_keys(std::array{"id"sv, "name"sv, "junction"sv, "spline"sv, "width"sv, "left"sv, "right"sv, "markings"sv,
                               "sections"sv, "bank"sv, "lane_offset"sv, "left_crossfall"sv, "right_crossfall"sv,
                               "shapes"sv, "links"sv, "stations"sv});
    Road road = road_along(read_path(entry));
    road.id = std::to_string(number);
    const std::string type = lower_case(entry.at("type").string());
    road.spline = type == "bezier" || type == "hermite" || type == "polyline" ? "" : type;
    for (const auto& [key, member] : text_keys) {
        road.*member = read_or(node, key, read_string, road.*member);
    }
    if (const auto stations = node.find("stations")) {
        read_stations(*stations, road);
    }
    for (const ProfileKey& profile : profile_keys) {
        if (const auto values = node.find(profile.key)) {
            road.*profile.member = read_profile(*values, road, profile.unit);
        }
    }
    road.sections = read_sections(node, road);
    road.shapes = read_or(node, "shapes", [](const Node& list) { return list.list(read_cross_shape); });
    std::ranges::stable_sort(road.shapes, {}, &CrossShape::station);
    road.links = read_or(node, "links", [](const Node& list) { return list.list(read_link); });
    return road;
}

std::string format_road(const Road& road) {
    Json own = Json::object();
    for (const auto& [key, member] : text_keys) {
        if (!(road.*member).empty()) {
            own[key] = road.*member;
        }
    }
    for (const ProfileKey& profile : profile_keys) {
        if (!(road.*profile.member).pieces().empty()) {
            own[profile.key] = profile_json(road.*profile.member, profile.unit);
        }
    }
    add_list(own, "sections", road.sections, section_json);
    add_list(own, "shapes", road.shapes, [](const CrossShape& shape) {
        return Json{{"station", shape.station}, {"height", cubics_json(shape.height, 1)}};
    });
    add_list(own, "links", road.links, [](const LaneLink& link) {
        return Json{{"lane", link.lane},
                    {"at_end", link.at_end},
                    {"other_road", link.other_road},
                    {"other_lane", link.other_lane},
                    {"other_at_end", link.other_at_end}};
    });
    std::vector<Vec3> points;
    std::vector<double> stations{0};
    const std::vector<RoadSegment> segments = centre_cubics(road, centre_tolerance);
    for (const RoadSegment& segment : segments) {
        append_segment(points, std::get<Cubic3>(segment.shape));
        stations.push_back(segment.end);
    }
    if (road_along(Path3{points, road.closed}).segments != segments) {
        own["stations"] = stations;
    }
    Json entry = {{"type", "bezier"}, {"closed", road.closed}};
    add_list(entry, "points", points, [](Vec3 point) { return Json{point.x, point.y, point.z}; });
    entry["road"] = std::move(own);
    return entry.dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace curvet::json
