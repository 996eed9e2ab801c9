#include "curvet/formats/json/writer.hpp"

#include "curvet/formats/css_color.hpp"
#include "curvet/formats/json/reader.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace curvet {
namespace {

using Json = nlohmann::ordered_json;

Json path_json(const Path3& path) {
    const bool flat = std::ranges::all_of(path.control_points(), [](Vec3 point) { return point.z == 0; });
    Json points = Json::array();
    for (const Vec3 point : path.control_points()) {
        points.push_back(flat ? Json::array({point.x, point.y}) : Json::array({point.x, point.y, point.z}));
    }
    Json json = {{"type", "bezier"}, {"closed", path.closed()}};
    json["points"] = std::move(points);
    return json;
}

template <class T, class Convert> Json profile_json(const Profile<T>& profile, const Convert& convert) {
    Json values = Json::array();
    std::ranges::transform(profile.values(), std::back_inserter(values), convert);
    return profile.varies() ? values : values.front();
}

Json shape_json(const Shape& shape) {
    Json json = path_json(shape.subpaths.front());
    for (const Path3& path : std::span{shape.subpaths}.subspan(1)) {
        json["subpaths"].push_back(path_json(path));
    }
    if (shape.transform != Affine{}) {
        json["transform"] = shape.transform.coefficients();
    }
    const Stroke& stroke = shape.stroke;
    json["stroke"] = {{"color", profile_json(shape.color, format_color)},
                      {"width", stroke.hairline ? Json("hairline") : profile_json(stroke.width, std::identity{})},
                      {"cap", cap_names.at(static_cast<std::size_t>(stroke.cap))},
                      {"join", join_names.at(static_cast<std::size_t>(stroke.join))},
                      {"miter_limit", stroke.miter_limit}};
    if (!stroke.dash.empty() || stroke.dash_offset != 0) {
        json["stroke"]["dash"] = stroke.dash;
        json["stroke"]["dash_offset"] = stroke.dash_offset;
    }
    return json;
}

} // namespace

std::string format_scene_json(const Scene& scene) {
    Json top = {{"version", scene_file_version}, {"width", scene.size.x}, {"height", scene.size.y}};
    if (scene.background != transparent) {
        top["background"] = format_color(scene.background);
    }
    if (scene.view != Affine{}) {
        top["view"] = scene.view.coefficients();
    }
    // One path a line, so that the scene is never held whole as JSON values, and so that errors can point to a path.
    std::string text = top.dump();
    text.back() = ',';
    text += "\"paths\":[";
    const char* separator = "\n";
    for (const Shape& shape : scene.shapes) {
        if (!shape.subpaths.empty()) {
            text += std::exchange(separator, ",\n") + shape_json(shape).dump();
        }
    }
    return text += "\n]}\n";
}

} // namespace curvet
