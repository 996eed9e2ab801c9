#include "curvet/gpu/shader_code.hpp"

#include <map>

namespace curvet {

Spirv built_in_shader(std::string_view file, std::string_view macro) {
    static const std::map<std::pair<std::string_view, std::string_view>, Spirv> shaders{
#include "curvet/gpu/spirv.inc"
    };
    return shaders.at({file, macro});
}

} // namespace curvet
