#pragma once

#include "curvet/formats/document.hpp"

#include <cstdint>

namespace curvet {

struct MeshVertex {
    glm::vec3 position{0};
    glm::vec3 normal{0, 1, 0};
    glm::vec2 uv{0}; ///< In metres: across the road to the right, and the station.
};

struct MeshMaterial {
    std::string name;
    Color color;

    /// With the sRGB curve taken off.
    [[nodiscard]] glm::dvec3 linear_color() const;

    bool operator==(const MeshMaterial&) const = default;
};

struct MeshPart {
    std::size_t material = 0;
    bool is_line = false; ///< Its indices are pairs, and not anticlockwise triangles.
    std::vector<MeshVertex> vertices{};
    std::vector<std::uint32_t> indices{};
};

struct MeshObject {
    std::string name;
    std::vector<MeshPart> parts{};
};

/// Triangles and lines with y up: the point (x, y, z) is at (x, z, -y), after `origin` is taken from it.
struct Mesh {
    Vec3 origin{0.0}; ///< Zero, unless the middle is too far from that for floats.
    std::vector<MeshMaterial> materials{};
    std::vector<MeshObject> objects{};
};

/// An object for each road, with a material for each type of lane and each colour of marking. Markings lie a little
/// above the lanes. Paths and roads without widths become lines. Throws InputError if there is nothing to make it of.
[[nodiscard]] Mesh mesh_of(const Document& document, double tolerance = 0.005);

/// Binary glTF 2.0.
[[nodiscard]] std::string format_glb(const Mesh& mesh);

/// Wavefront OBJ, which refers to the file that holds format_mtl() if that has a name.
[[nodiscard]] std::string format_obj(const Mesh& mesh, std::string_view mtl_name = {});
[[nodiscard]] std::string format_mtl(const Mesh& mesh);

} // namespace curvet
