#include "curvet/formats/json/writer.hpp"

#include "curvet/formats/css_color.hpp"
#include "curvet/formats/data_url.hpp"
#include "curvet/formats/json/reader.hpp"
#include "curvet/formats/json/ribbons.hpp"
#include "curvet/formats/json/road.hpp"
#include "curvet/formats/json/values.hpp"
#include "curvet/formats/png.hpp"
#include "curvet/scene/content.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace curvet {
namespace {

using Json = nlohmann::ordered_json;

template <class Enum> std::string_view name_of(Enum value, std::span<const std::string_view> names) {
    return names[static_cast<std::size_t>(value)];
}

/// The double with the fewest digits that reads back as this float.
double shortest(float value) {
    const double brief = parse_number(fmt::format("{}", value)).value_or(0);
    return static_cast<float>(brief) == value ? brief : static_cast<double>(value);
}

template <class Range, class Convert> Json list_json(const Range& range, const Convert& convert) {
    Json values = Json::array();
    std::ranges::transform(range, std::back_inserter(values), convert);
    return values;
}

Json pair_json(Vec2 pair) { return Json::array({pair.x, pair.y}); }

void add_matrix(Json& object, const char* key, const Affine& matrix) {
    if (matrix != Affine{}) {
        object[key] = matrix.coefficients();
    }
}

void add_region(Json& object, const Box2& region) {
    if (region != FilterStep{}.region) {
        object["region"] = {region.min.x, region.min.y, region.max.x, region.max.y};
    }
}

Json path_json(const Path3& path) {
    const bool flat = std::ranges::all_of(path.control_points(), [](Vec3 point) { return point.z == 0; });
    Json json = {{"type", "bezier"}, {"closed", path.closed()}};
    json["points"] = list_json(path.control_points(), [&](Vec3 point) {
        return flat ? pair_json(point) : Json::array({point.x, point.y, point.z});
    });
    return json;
}

template <class T, class Convert> Json profile_json(const Profile<T>& profile, const Convert& convert) {
    const Json values = list_json(profile.values(), convert);
    return profile.varies() ? values : values.front();
}

Json stroke_json(const Shape& shape) {
    const Stroke& stroke = shape.stroke;
    Json json = {{"color", profile_json(shape.color, format_color)},
                 {"width", stroke.hairline ? Json("hairline") : profile_json(stroke.width, std::identity{})},
                 {"cap", name_of(stroke.cap, cap_names)},
                 {"join", name_of(stroke.join, join_names)},
                 {"miter_limit", stroke.miter_limit}};
    if (!stroke.dash.empty() || stroke.dash_offset != 0) {
        json["dash"] = stroke.dash;
        json["dash_offset"] = stroke.dash_offset;
    }
    return json;
}

void add_members(Json& json, const Blur& blur) { json["deviation"] = pair_json(blur.deviation); }
void add_members(Json& json, const Offset& offset) { json["shift"] = pair_json(offset.shift); }
void add_members(Json& json, const Flood& flood) { json["color"] = format_color(flood.color); }
void add_members(Json& json, const ColorMatrix& matrix) { json["values"] = list_json(matrix.rows, shortest); }
void add_members(Json& json, Composite mode) { json["operator"] = name_of(mode, composite_names); }
void add_members(Json& json, const Arithmetic& arithmetic) { json["k"] = list_json(arithmetic.k, shortest); }
void add_members(Json& json, Blend mode) { json["mode"] = name_of(mode, blend_names); }

void add_members(Json& json, const Ramp& ramp) {
    json["stops"] =
        list_json(ramp.stops, [](const Stop& stop) { return Json::array({stop.offset, format_color(stop.color)}); });
    json["spread"] = name_of(ramp.spread, spread_names);
}

Json step_json(const FilterStep& step) {
    Json json = {{"type", json::step_types.at(step.operation.index())}};
    std::visit([&](const auto& operation) { add_members(json, operation); }, step.operation);
    json["inputs"] = list_json(std::span{step.inputs}.first(step.input_count()), std::identity{});
    add_region(json, step.region);
    json["linear"] = step.linear;
    return json;
}

/// The text of an object that is left open for one more member.
std::string opened(const Json& object) {
    std::string text = object.dump();
    text.pop_back();
    return text + (object.empty() ? "" : ",");
}

/// One path or named value a line, so that the scene is never held whole as JSON values, and so that errors can point
/// to a path.
class SceneWriter {
public:
    std::string write(const Scene& scene, std::span<const Road> roads = {}) {
        Json top = {{"version", scene_file_version}, {"width", scene.size.x}, {"height", scene.size.y}};
        if (scene.background != transparent) {
            top["background"] = format_color(scene.background);
        }
        add_matrix(top, "view", scene.view);
        if (scene.size == Vec2{0.0} && !roads.empty()) {
            for (const char* key : {"width", "height", "view"}) {
                top.erase(key);
            }
        } else if (!roads.empty()) {
            top["view"] = scene.view.coefficients();
        }
        std::string text;
        append_list(text, Content::of(scene), roads);
        std::string head = opened(top) + json::format_ribbons(scene);
        for (const Table* table : {&images_, &filters_, &paints_, &artworks_}) {
            if (!table->text.empty()) {
                head += fmt::format("\"{}s\":{{{}\n}},", table->noun, table->text);
            }
        }
        return std::move(text.insert(0, head + "\"paths\":") += "}\n");
    }

private:
    struct Table {
        std::string_view noun;
        std::map<const void*, std::string> names{};
        std::string text{};
    };

    template <class T> std::string name(Table& table, const Shared<T>& value) {
        if (!table.names.contains(value.get())) {
            const std::string text = definition(*value);
            const std::string fresh = fmt::format("{}{}", table.noun, table.names.size() + 1);
            table.text += fmt::format("{}\n\"{}\":{}", table.text.empty() ? "" : ",", fresh, text);
            table.names[value.get()] = fresh;
        }
        return table.names[value.get()];
    }

    static std::string definition(const Image& image) {
        return Json(encode_data_url("image/png", encode_png(image))).dump();
    }

    static std::string definition(const Filter& filter) {
        Json json = {{"steps", list_json(filter.steps, step_json)}};
        add_region(json, filter.region);
        add_matrix(json, "transform", filter.transform);
        return json.dump();
    }

    std::string definition(const Artwork& art) {
        std::string text;
        append_list(text, Content::of(art));
        return text;
    }

    std::string definition(const Paint& paint) {
        Json json = {{"type", json::paint_types.at(paint.source.index())}};
        if (const auto* linear = std::get_if<LinearGradient>(&paint.source)) {
            json["from"] = pair_json(linear->from);
            json["to"] = pair_json(linear->to);
            add_members(json, linear->ramp);
        } else if (const auto* radial = std::get_if<RadialGradient>(&paint.source)) {
            json["center"] = pair_json(radial->to.centre);
            json["radius"] = radial->to.radius;
            json["focus"] = pair_json(radial->from.centre);
            json["focus_radius"] = radial->from.radius;
            add_members(json, radial->ramp);
        } else if (const auto* pattern = std::get_if<Pattern>(&paint.source)) {
            json["art"] = name(artworks_, pattern->art);
            json["size"] = pair_json(pattern->size);
            add_matrix(json, "view", pattern->view);
        } else {
            json["image"] = name(images_, std::get<Bitmap>(paint.source).image);
            json["smooth"] = std::get<Bitmap>(paint.source).smooth;
        }
        add_matrix(json, "transform", paint.transform);
        return json.dump();
    }

    Json fill_json(const Fill& fill) {
        Json json = {{"color", format_color(fill.color)}, {"rule", name_of(fill.rule, fill_rule_names)}};
        if (fill.crisp) {
            json["crisp"] = true;
        }
        if (fill.paint) {
            json["paint"] = name(paints_, fill.paint);
        }
        return json;
    }

    Json shape_json(const Shape& shape) {
        Json json = shape.subpaths.empty() ? Json::object() : path_json(shape.subpaths.front());
        if (shape.subpaths.size() != 1) {
            json["subpaths"] = list_json(std::span{shape.subpaths}.subspan(shape.subpaths.empty() ? 0 : 1), path_json);
        }
        add_matrix(json, "transform", shape.transform);
        if (shape.fill) {
            json["fill"] = fill_json(*shape.fill);
        }
        if (!shape.fill || shape.stroke != Stroke{.width = 0.0} || shape.color != black || shape.stroke_paint) {
            json["stroke"] = stroke_json(shape);
        }
        if (shape.stroke_paint) {
            json["stroke"]["paint"] = name(paints_, shape.stroke_paint);
        }
        return json;
    }

    Json layer_json(const Group& group) {
        Json json = Json::object();
        if (group.opacity != 1) {
            json["opacity"] = shortest(group.opacity);
        }
        if (group.blend != Blend::normal) {
            json["blend"] = name_of(group.blend, blend_names);
        }
        for (const Mask& mask : group.masks) {
            Json entry = {{"art", name(artworks_, mask.art)}, {"kind", name_of(mask.kind, mask_kind_names)}};
            add_matrix(entry, "transform", mask.transform);
            json["mask"].push_back(std::move(entry));
        }
        if (group.filter) {
            json["filter"] = name(filters_, group.filter);
        }
        return json;
    }

    void append_list(std::string& text, const Content& content, std::span<const Road> roads = {}) {
        text += '[';
        const char* separator = "\n";
        for (const Part& part : parts_of(content)) {
            if (part.group != nullptr) {
                text += std::exchange(separator, ",\n") + opened(layer_json(*part.group)) + "\"paths\":";
                append_list(text, part.content);
                text += '}';
                continue;
            }
            for (const Shape& shape : part.content.shapes) {
                text += std::exchange(separator, ",\n") + shape_json(shape).dump();
            }
        }
        for (const Road& road : roads) {
            text += std::exchange(separator, ",\n") + json::format_road(road);
        }
        text += "\n]";
    }

    Table images_{"image"};
    Table filters_{"filter"};
    Table paints_{"paint"};
    Table artworks_{"artwork"};
};

} // namespace

std::string format_scene_json(const Scene& scene) {
    check(scene);
    return SceneWriter{}.write(scene);
}

std::string format_document_json(const Document& document) {
    const auto is_plain = [&](const Road& road) {
        return road.sections.empty() && road.bank.pieces().empty() && road.name.empty() && road.id == "0" &&
               !road.spline.empty() && !document.geo_origin;
    };
    if (std::ranges::all_of(document.roads, is_plain)) {
        return document.roads.empty() ? format_scene_json(document.scene) : format_scene_json(plan_of(document));
    }
    check(document.scene);
    return SceneWriter{}.write(document.scene, document.roads);
}

} // namespace curvet
