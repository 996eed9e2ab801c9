#include "curvet/validate/spirv_interface.hpp"

#include <map>
#include <span>

namespace curvet {
namespace {

// From the SPIR-V specification.
constexpr std::size_t header_words = 5;
constexpr std::uint32_t op_variable = 59;
constexpr std::uint32_t op_decorate = 71;
constexpr std::uint32_t decoration_location = 30;
constexpr std::uint32_t storage_input = 1;
constexpr std::uint32_t storage_output = 3;

/// UniformConstant, Uniform, PushConstant or StorageBuffer.
bool is_resource(std::uint32_t storage) { return storage == 0 || storage == 2 || storage == 9 || storage == 12; }

} // namespace

ShaderInterface interface_of(const Spirv& code) {
    ShaderInterface found;
    std::map<std::uint32_t, std::uint32_t> locations; // Decorations come before variables.
    for (auto words = std::span{code}.subspan(header_words); !words.empty(); words = words.subspan(words[0] >> 16)) {
        const std::uint32_t op = words[0] & 0xffffU;
        if (op == op_decorate && words[2] == decoration_location) {
            locations[words[1]] = words[3];
        } else if (op == op_variable) {
            found.uses_resources |= is_resource(words[3]);
            if (locations.contains(words[2]) && (words[3] == storage_input || words[3] == storage_output)) {
                (words[3] == storage_input ? found.input_locations : found.output_locations)
                    .insert(locations[words[2]]);
            }
        }
    }
    return found;
}

} // namespace curvet
