#include "curvet/formats/json/ribbons.hpp"

#include "curvet/formats/css_color.hpp"
#include "curvet/formats/json/values.hpp"

#include <utility>

namespace curvet::json {
namespace {

using namespace std::string_view_literals;
using Json = nlohmann::ordered_json;

RibbonValue read_value(const Node& node) {
    if (node.value().is_number()) {
        const double value = read_signed(node);
        return {value, value, value, value};
    }
    return read_numbers<double, 4>(node, "a number, or a list of four");
}

Cubic3 read_cubic(const Node& node) {
    const std::vector<Vec3> points = node.list(read_point);
    node.expect(points.size() == 4, "a list of four points");
    return {{points[0], points[1], points[2], points[3]}};
}

RibbonLane read_lane(const Node& node) {
    node.allow_keys(std::array{"edge"sv, "color"sv});
    const Node color = node.at("color");
    const std::vector<Color> colors = read_one_or_more(color, read_color);
    color.expect(colors.size() == 1 || colors.size() == 2, "a colour, or a list of two");
    return {read_value(node.at("edge")), {colors.front(), colors.back()}};
}

RibbonMark read_mark(const Node& node) {
    node.allow_keys(std::array{"center"sv, "width"sv, "color"sv, "dash"sv, "gap"sv, "dash_start"sv});
    return {read_value(node.at("center")),
            read_length(node.at("width")),
            read_or(node, "color", read_color, white),
            read_or(node, "dash", read_length),
            read_or(node, "gap", read_length),
            read_or(node, "dash_start", read_signed)};
}

Json point_json(Vec3 point) { return Json::array({point.x, point.y, point.z}); }

Json cubic_json(const Cubic3& cubic) {
    Json points = Json::array();
    std::ranges::transform(cubic.points, std::back_inserter(points), point_json);
    return points;
}

Json value_json(const RibbonValue& value) {
    return std::ranges::count(value, value[0]) == 4 ? Json(value[0]) : Json(value);
}

Json ribbon_json(const Ribbon& ribbon) {
    Json json = {{"spine", cubic_json(ribbon.spine)},
                 {"across", cubic_json(ribbon.across)},
                 {"station", value_json(ribbon.station)},
                 {"edge", value_json(ribbon.edge)}};
    for (const auto& [edge, colors] : ribbon.lanes) {
        const Json both = Json::array({format_color(colors[0]), format_color(colors[1])});
        json["lanes"].push_back({{"edge", value_json(edge)}, {"color", colors[0] == colors[1] ? both[0] : both}});
    }
    for (const RibbonMark& mark : ribbon.marks) {
        json["marks"].push_back({{"center", value_json(mark.centre)},
                                 {"width", mark.width},
                                 {"color", format_color(mark.color)},
                                 {"dash", mark.dash},
                                 {"gap", mark.gap},
                                 {"dash_start", mark.dash_start}});
    }
    return json;
}

} // namespace

Ribbon read_ribbon(const Node& node) {
    node.allow_keys(std::array{"spine"sv, "across"sv, "station"sv, "edge"sv, "lanes"sv, "marks"sv});
    Ribbon ribbon{read_cubic(node.at("spine")),
                  read_cubic(node.at("across")),
                  read_or(node, "station", read_value),
                  read_value(node.at("edge")),
                  node.at("lanes").list(read_lane),
                  read_or(node, "marks", [](const Node& marks) { return marks.list(read_mark); })};
    node.blamed_for([&] { check(ribbon); });
    return ribbon;
}

Camera read_camera(const Node& node) {
    node.allow_keys(std::array{"eye"sv, "target"sv, "up"sv, "near"sv});
    const Camera camera{read_point(node.at("eye")), read_point(node.at("target")),
                        read_or(node, "up", read_point, Camera{}.up),
                        read_or(node, "near", read_length, Camera{}.near_depth)};
    node.blamed_for([&] { check(camera); });
    return camera;
}

std::string format_ribbons(const Scene& scene) {
    std::string text;
    if (const auto& camera = scene.camera) {
        const Json json = {{"eye", point_json(camera->eye)},
                           {"target", point_json(camera->target)},
                           {"up", point_json(camera->up)},
                           {"near", camera->near_depth}};
        text = "\"camera\":" + json.dump() + ",";
    }
    const char* separator = "\"ribbons\":[\n";
    for (const Ribbon& ribbon : scene.ribbons) {
        text += std::exchange(separator, ",\n") + ribbon_json(ribbon).dump();
    }
    return text += scene.ribbons.empty() ? "" : "\n],";
}

} // namespace curvet::json
