#include "curvet/formats/geojson.hpp"

#include "curvet/formats/json/path.hpp"
#include "curvet/formats/json/stream.hpp"
#include "curvet/formats/traces.hpp"

#include <GeographicLib/Constants.hpp>
#include <GeographicLib/Math.hpp>

#include <algorithm>

namespace curvet {
namespace {

using json::Node;
using Positions = std::vector<Vec3>;

enum class Type : std::uint8_t { collection, feature, geometries, line, lines, polygon, polygons, point, points };
constexpr std::array<std::string_view, 9> type_names{"featurecollection", "feature",         "geometrycollection",
                                                     "linestring",        "multilinestring", "polygon",
                                                     "multipolygon",      "point",           "multipoint"};

enum class Axes : std::uint8_t { degrees, web_mercator, metres };

/// Files from before RFC 7946 may name their own coordinate system.
Axes read_axes(const Node& top) {
    const auto crs = top.find("crs");
    if (!crs || crs->value().is_null()) {
        return Axes::degrees;
    }
    const Node properties = crs->at("properties");
    const auto name = properties.find("name");
    const std::string text = lower_case(name ? name->string() : properties.at("code").value().dump());
    const std::string_view code = std::string_view{text}.substr(text.find_last_of(":/") + 1);
    if (code == "3857" || code == "900913" || code == "102100") {
        return Axes::web_mercator;
    }
    // EPSG numbers geographic systems from 4000 to 4999, apart from some recent ones.
    const bool geographic = code.starts_with("crs") || (code.size() == 4 && code.front() == '4') || code == "7844" ||
                            code == "6318" || code == "6668";
    return geographic ? Axes::degrees : Axes::metres;
}

std::string read_name(const Node& feature) {
    const auto properties = feature.find("properties");
    if (properties && properties->value().is_object()) {
        for (const auto& member : properties->value().items()) {
            if (lower_case(member.key()) == "name" && member.value().is_string()) {
                return member.value().get<std::string>();
            }
        }
    }
    return {};
}

class Reader {
public:
    Reader(const Node& top, const Origin& origin, std::optional<GeoPoint> geo_origin)
        : document{.geo_origin = geo_origin}, origin_(&origin), axes_(read_axes(top)) {
        if (axes_ == Axes::metres) {
            origin.warn(1, "the coordinates of this 'crs' are taken as metres, as they stand");
            document.geo_origin.reset();
        }
        add(top, {});
    }

    Document document;

private:
    void add(const Node& node, const std::string& name) {
        const auto each = [](const Node& list, const auto& visit) {
            std::ignore = list.list([&](const Node& item) { return visit(item), 0; });
        };
        const auto add_line = [&](const Node& line) {
            add_trace(document, {read_line(line)}, name, origin_->options.closed);
        };
        switch (static_cast<Type>(node.at("type").choice(type_names))) {
        case Type::collection:
            each(node.at("features"), [&](const Node& feature) { add(feature, name); });
            break;
        case Type::geometries:
            each(node.at("geometries"), [&](const Node& geometry) { add(geometry, name); });
            break;
        case Type::feature:
            if (const auto geometry = node.find("geometry"); geometry && !geometry->value().is_null()) {
                add(*geometry, read_name(node));
            }
            break;
        case Type::line:
            add_line(node.at("coordinates"));
            break;
        case Type::lines:
            add_parts(node.at("coordinates"), name);
            break;
        case Type::polygon:
            each(node.at("coordinates"), add_line);
            break;
        case Type::polygons:
            each(node.at("coordinates"), [&](const Node& polygon) { each(polygon, add_line); });
            break;
        case Type::point:
        case Type::points:
            break;
        }
    }

    /// Parts stay apart, except where a line was cut only because it crosses the antimeridian.
    void add_parts(const Node& list, const std::string& name) {
        Positions line;
        bool at_antimeridian = false;
        const auto flush = [&] { add_trace(document, {std::exchange(line, {})}, name, origin_->options.closed); };
        std::ignore = list.list([&](const Node& node) {
            const Positions part = read_line(node);
            if (!part.empty()) {
                if (!at_antimeridian || glm::distance(Vec2{line.back()}, Vec2{part.front()}) > 1e-3) {
                    flush();
                }
                line.insert(line.end(), part.begin(), part.end());
                at_antimeridian = axes_ == Axes::degrees && std::abs(node.value().back()[0].get<double>()) == 180;
            }
            return 0;
        });
        flush();
    }

    Positions read_line(const Node& node) {
        return node.list([&](const Node& position) { return read_position(position); });
    }

    Vec3 read_position(const Node& node) {
        const nlohmann::json& numbers = node.value();
        node.expect(numbers.is_array() && numbers.size() >= 2, "[longitude, latitude]");
        const auto number = [&](std::size_t index) { return json::read_signed({numbers[index], &node, index}); };
        const double height = numbers.size() > 2 && !numbers[2].is_null() ? number(2) : std::nan("");
        Vec2 place{number(0), number(1)};
        if (axes_ == Axes::metres) {
            return {place, height};
        }
        if (axes_ == Axes::web_mercator) {
            place /= GeographicLib::Constants::WGS84_a();
            place = Vec2{place.x, std::atan(std::sinh(place.y))} / GeographicLib::Math::degree();
        }
        return {project(node.blamed_for([&] { return geo_point(place.y, place.x); }), document.geo_origin), height};
    }

    const Origin* origin_;
    Axes axes_;
};

} // namespace

Document parse_geojson(std::string_view text, const Origin& origin, std::optional<GeoPoint> geo_origin) {
    Document document;
    json::with_lines(text, origin, [&] {
        const nlohmann::json top = json::parse_streaming(text, [](const auto& /*top*/, const auto& /*entry*/) {});
        document = Reader{{top, nullptr, ""}, origin, geo_origin}.document;
    });
    if (document.roads.empty()) {
        origin.fail(1, "there is no line or polygon with points in two places");
    }
    return document;
}

} // namespace curvet
