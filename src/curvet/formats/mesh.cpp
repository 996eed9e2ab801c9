#include "curvet/formats/mesh.hpp"

#include "curvet/curves/flatten.hpp"
#include "curvet/road/surface.hpp"
#include "curvet/scene/projection.hpp"
#include "curvet/scene/ribbon_strips.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace curvet {
namespace {

/// At this distance a float's step is half a millimetre.
constexpr double far_away = 5000;

glm::vec3 y_up(Vec3 v) { return Vec3{v.x, v.z, -v.y} + 0.0; }

std::string name_by_color(std::string_view kind, Color color) {
    const glm::ivec3 bytes{glm::round(glm::vec3{color.straight()} * 255.0F)};
    return fmt::format("{}_{:02x}{:02x}{:02x}", kind, bytes.r, bytes.g, bytes.b);
}

class MeshBuilder {
public:
    MeshBuilder(const Box3& bounds, double tolerance) : tolerance_(tolerance) {
        if (largest_magnitude(bounds.centre()) > far_away) {
            mesh_.origin = glm::round(bounds.centre() / 1000.0) * 1000.0 + 0.0;
        }
        if (largest_magnitude(bounds.size()) > 1e9) {
            throw InputError("this is too large for a mesh: the limit is 1e9 across");
        }
    }

    void start(std::string name) {
        mesh_.objects.push_back({std::move(name)});
        welded_.clear();
    }

    /// Without types, the lanes' colours name their materials.
    void add(const Ribbon& ribbon, std::span<const LaneType> types) {
        for (const Strip& strip : strips_of(ribbon, tolerance_)) {
            std::string name = name_by_color(strip.lane ? "lane" : "marking", strip.color);
            if (strip.lane && !types.empty()) {
                name = lane_type_names.at(static_cast<std::size_t>(types[*strip.lane]));
            }
            MeshPart& part = part_of({std::move(name), strip.color}, false);
            const double lift = strip.lane ? 0 : 2 * tolerance_;
            const auto corner = [&](const Rung& rung, std::size_t side) {
                return MeshVertex{y_up(rung.ends.at(side) + rung.normal * lift - mesh_.origin), y_up(rung.normal),
                                  Vec2{-rung.offsets.at(side), rung.station} + 0.0};
            };
            for (std::size_t i = 1; i < strip.rungs.size(); ++i) {
                const Rung& from = strip.rungs[i - 1];
                const Rung& to = strip.rungs[i];
                add_triangle(part, {corner(from, 0), corner(to, 0), corner(to, 1)});
                add_triangle(part, {corner(from, 0), corner(to, 1), corner(from, 1)});
            }
        }
    }

    void add(const Path3& path, Color color) {
        MeshPart& part = part_of({name_by_color("line", color), color}, true);
        const double size = largest_magnitude(bounds(path).size());
        const std::size_t first = part.vertices.size();
        for (const Vec3 point : flatten(path, size > 0 ? std::min(tolerance_, size / 1e4) : tolerance_)) {
            if (const auto index = static_cast<std::uint32_t>(part.vertices.size()); index > first) {
                part.indices.insert(part.indices.end(), {index - 1, index});
            }
            part.vertices.push_back({y_up(point - mesh_.origin)});
        }
    }

    Mesh finish() && {
        for (MeshObject& object : mesh_.objects) {
            std::erase_if(object.parts, [](const MeshPart& part) { return part.indices.empty(); });
        }
        std::erase_if(mesh_.objects, [](const MeshObject& object) { return object.parts.empty(); });
        if (mesh_.objects.empty()) {
            throw InputError("there is no road or path to make a mesh of");
        }
        return std::move(mesh_);
    }

private:
    MeshPart& part_of(MeshMaterial material, bool is_line) {
        const auto [entry, is_new] = materials_.emplace(material.name, mesh_.materials.size());
        if (is_new) {
            mesh_.materials.push_back(std::move(material));
        }
        std::vector<MeshPart>& parts = mesh_.objects.back().parts;
        const auto found = std::ranges::find(parts, entry->second, &MeshPart::material);
        return found != parts.end() ? *found : parts.emplace_back(MeshPart{entry->second, is_line});
    }

    void add_triangle(MeshPart& part, const std::array<MeshVertex, 3>& corners) {
        const auto& [a, b, c] = corners;
        if (a.position == b.position || b.position == c.position || c.position == a.position) {
            return;
        }
        for (const MeshVertex& corner : corners) {
            const auto& [position, normal, uv] = corner;
            const Key key{part.material, {position.x, position.y, position.z, uv.x, uv.y}};
            const auto [entry, is_new] = welded_.emplace(key, static_cast<std::uint32_t>(part.vertices.size()));
            if (is_new) {
                part.vertices.push_back(corner);
            }
            part.indices.push_back(entry->second);
        }
    }

    using Key = std::pair<std::size_t, std::array<float, 5>>;

    double tolerance_;
    Mesh mesh_;
    std::map<std::string, std::size_t> materials_;
    std::map<Key, std::uint32_t> welded_; ///< The vertices of the last object.
};

struct Line {
    std::string name;
    Path3 path;
    Color color;
};

std::string name_of(std::span<const Road> roads, std::size_t index) {
    return "road_" + (roads[index].id.empty() ? std::to_string(index) : roads[index].id);
}

std::vector<Line> lines_of(const Document& document) {
    std::vector<Line> lines;
    for (const Shape& shape : document.scene.shapes) {
        const Color color = shape.fill.value_or(Fill{shape.color.values().front()}).color;
        for (const Path3& path : shape.subpaths) {
            lines.push_back({fmt::format("path_{}", lines.size()), placed(path, shape.transform), color});
        }
    }
    for (std::size_t i = 0; i < document.roads.size(); ++i) {
        if (document.roads[i].sections.empty()) {
            lines.push_back(
                {name_of(document.roads, i), centre_path(document.roads[i], 1e-3), lane_color(LaneType::driving)});
        }
    }
    return lines;
}

} // namespace

glm::dvec3 MeshMaterial::linear_color() const {
    const auto linear = [](float encoded) {
        const auto value = static_cast<double>(encoded);
        return value <= 0.04045 ? value / 12.92 : std::min(std::pow((value + 0.055) / 1.055, 2.4), 1.0);
    };
    return {linear(color.r), linear(color.g), linear(color.b)};
}

Mesh mesh_of(const Document& document, double tolerance) {
    check(document.scene);
    const RoadSurface surface = road_surface(document.roads);
    const std::vector<Line> lines = lines_of(document);
    Box3 box;
    for (const auto* ribbons : {&surface.ribbons, &document.scene.ribbons}) {
        for (const Ribbon& ribbon : *ribbons) {
            std::ranges::for_each(outline_points(ribbon), [&](Vec3 point) { box.include(point); });
        }
    }
    for (const Line& line : lines) {
        box.include(bounds(line.path));
    }
    MeshBuilder builder{box.empty() ? Box3{Vec3{0.0}, Vec3{0.0}} : box, tolerance};
    for (std::size_t i = 0; i < surface.ribbons.size(); ++i) {
        if (i == 0 || surface.sources[i].road != surface.sources[i - 1].road) {
            builder.start(name_of(document.roads, surface.sources[i].road));
        }
        builder.add(surface.ribbons[i], surface.sources[i].lanes);
    }
    builder.start("ribbons");
    for (const Ribbon& ribbon : document.scene.ribbons) {
        builder.add(ribbon, {});
    }
    for (const Line& line : lines) {
        builder.start(line.name);
        builder.add(line.path, line.color);
    }
    return std::move(builder).finish();
}

} // namespace curvet
