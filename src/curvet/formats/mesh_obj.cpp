#include "curvet/formats/mesh.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace curvet {
namespace {

/// OBJ has no quotes, so nothing in a name may end or continue its line.
std::string as_word(std::string name) {
    std::ranges::replace_if(name, [](unsigned char c) { return c <= ' ' || c == '#' || c == '\\'; }, '_');
    return name;
}

/// Positions are counted apart from normals and UVs, which lines lack. Both count from 1.
struct Counts {
    std::size_t positions = 1;
    std::size_t normals = 1;
};

void append_part(std::string& text, const MeshPart& part, Counts& counts) {
    const auto out = std::back_inserter(text);
    for (const auto& [position, normal, uv] : part.vertices) {
        fmt::format_to(out, "v {} {} {}\n", position.x, position.y, position.z);
        if (!part.is_line) {
            fmt::format_to(out, "vt {} {}\nvn {} {} {}\n", uv.x, uv.y, normal.x, normal.y, normal.z);
        }
    }
    const std::size_t corners = part.is_line ? 2 : 3;
    for (std::size_t i = 0; i < part.indices.size(); i += corners) {
        text += part.is_line ? 'l' : 'f';
        for (const std::uint32_t index : std::span{part.indices}.subspan(i, corners)) {
            fmt::format_to(out, " {}", counts.positions + index);
            if (!part.is_line) {
                fmt::format_to(out, "/{0}/{0}", counts.normals + index);
            }
        }
        text += '\n';
    }
    counts.positions += part.vertices.size();
    counts.normals += part.is_line ? 0 : part.vertices.size();
}

} // namespace

std::string format_obj(const Mesh& mesh, std::string_view mtl_name) {
    std::string text = fmt::format("# origin {} {} {}\n", mesh.origin.x, mesh.origin.y, mesh.origin.z);
    if (!mtl_name.empty()) {
        text += fmt::format("mtllib {}\n", mtl_name);
    }
    Counts counts;
    for (const MeshObject& object : mesh.objects) {
        text += fmt::format("o {}\n", as_word(object.name));
        for (const MeshPart& part : object.parts) {
            text += fmt::format("usemtl {}\n", mesh.materials[part.material].name);
            append_part(text, part, counts);
        }
    }
    return text;
}

std::string format_mtl(const Mesh& mesh) {
    std::string text;
    for (const MeshMaterial& material : mesh.materials) {
        const glm::dvec3 color = material.linear_color();
        text += fmt::format("newmtl {}\nKd {:.4f} {:.4f} {:.4f}\nillum 1\n", material.name, color.r, color.g, color.b);
    }
    return text;
}

} // namespace curvet
