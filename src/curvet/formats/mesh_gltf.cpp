#include "curvet/formats/mesh.hpp"

#include <nlohmann/json.hpp>
#include <tiny_gltf.h>

#include <bit>
#include <sstream>

namespace curvet {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF's buffers are little-endian");

/// JSON must be UTF-8, and a name from a file need not be.
std::string as_utf8(const std::string& name) {
    using nlohmann::json;
    return json::parse(json(name).dump(-1, ' ', false, json::error_handler_t::replace)).get<std::string>();
}

template <class T> int add_accessor(tinygltf::Model& model, std::span<const T> values, int type) {
    constexpr bool is_index = std::is_integral_v<T>;
    std::vector<unsigned char>& data = model.buffers.front().data;
    tinygltf::BufferView& view = model.bufferViews.emplace_back();
    view.buffer = 0;
    view.byteOffset = data.size();
    view.byteLength = values.size_bytes();
    view.target = is_index ? TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER : TINYGLTF_TARGET_ARRAY_BUFFER;
    data.resize(data.size() + values.size_bytes());
    std::memcpy(&data[view.byteOffset], values.data(), values.size_bytes());

    tinygltf::Accessor& accessor = model.accessors.emplace_back();
    accessor.bufferView = static_cast<int>(model.bufferViews.size()) - 1;
    accessor.componentType = is_index ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT : TINYGLTF_COMPONENT_TYPE_FLOAT;
    accessor.count = values.size();
    accessor.type = type;
    return static_cast<int>(model.accessors.size()) - 1;
}

template <class T> int add_attribute(tinygltf::Model& model, const MeshPart& part, T MeshVertex::* member, int type) {
    std::vector<T> values(part.vertices.size());
    std::ranges::transform(part.vertices, values.begin(), member);
    return add_accessor<T>(model, values, type);
}

tinygltf::Primitive primitive_of(tinygltf::Model& model, const MeshPart& part) {
    tinygltf::Primitive primitive;
    primitive.material = static_cast<int>(part.material);
    primitive.mode = part.is_line ? TINYGLTF_MODE_LINE : TINYGLTF_MODE_TRIANGLES;
    primitive.attributes["POSITION"] = add_attribute(model, part, &MeshVertex::position, TINYGLTF_TYPE_VEC3);
    Box3 box;
    for (const MeshVertex& vertex : part.vertices) {
        box.include(Vec3{vertex.position});
    }
    model.accessors.back().minValues = {box.min.x, box.min.y, box.min.z};
    model.accessors.back().maxValues = {box.max.x, box.max.y, box.max.z};
    if (!part.is_line) {
        primitive.attributes["NORMAL"] = add_attribute(model, part, &MeshVertex::normal, TINYGLTF_TYPE_VEC3);
        primitive.attributes["TEXCOORD_0"] = add_attribute(model, part, &MeshVertex::uv, TINYGLTF_TYPE_VEC2);
    }
    primitive.indices = add_accessor<std::uint32_t>(model, part.indices, TINYGLTF_TYPE_SCALAR);
    return primitive;
}

} // namespace

std::string format_glb(const Mesh& mesh) {
    using tinygltf::Value;
    tinygltf::Model model;
    model.asset.version = "2.0";
    model.asset.generator = "curvet";
    const Value::Array origin{Value{mesh.origin.x}, Value{mesh.origin.y}, Value{mesh.origin.z}};
    model.asset.extras = Value{Value::Object{{"origin", Value{origin}}}};
    model.buffers.emplace_back();
    model.scenes.emplace_back();
    model.defaultScene = 0;
    for (const MeshMaterial& source : mesh.materials) {
        tinygltf::Material& material = model.materials.emplace_back();
        const glm::dvec3 color = source.linear_color();
        material.name = source.name;
        material.doubleSided = true;
        material.pbrMetallicRoughness.baseColorFactor = {color.r, color.g, color.b, 1};
        material.pbrMetallicRoughness.metallicFactor = 0;
        material.pbrMetallicRoughness.roughnessFactor = 0.9;
    }
    for (const MeshObject& object : mesh.objects) {
        const auto index = static_cast<int>(model.nodes.size());
        model.scenes.front().nodes.push_back(index);
        model.nodes.emplace_back().mesh = index;
        model.nodes.back().name = model.meshes.emplace_back().name = as_utf8(object.name);
        for (const MeshPart& part : object.parts) {
            model.meshes.back().primitives.push_back(primitive_of(model, part));
        }
    }
    // The file's length is a 32-bit number, and the JSON needs room too.
    constexpr std::size_t max_bytes = std::size_t{3} << 30;
    std::ostringstream stream;
    if (model.buffers.front().data.size() > max_bytes ||
        !tinygltf::TinyGLTF{}.WriteGltfSceneToStream(&model, stream, false, true)) {
        throw InputError("the mesh is too large for a glTF file");
    }
    return std::move(stream).str();
}

} // namespace curvet
