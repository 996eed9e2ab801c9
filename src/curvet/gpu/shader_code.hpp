#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

namespace curvet {

using Spirv = std::vector<std::uint32_t>;

/// Gives the code for a file of the shaders folder, compiled with a macro defined if that is not empty.
using ShaderSource = std::function<Spirv(std::string_view file, std::string_view macro)>;

/// The shaders that were compiled into the library.
[[nodiscard]] Spirv built_in_shader(std::string_view file, std::string_view macro);

} // namespace curvet
