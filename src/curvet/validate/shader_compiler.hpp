#pragma once

#include "curvet/gpu/shader_code.hpp"

#include <cstdint>
#include <functional>
#include <map>
#include <string>

namespace curvet {

enum class ShaderStage : std::uint8_t { vertex, control, evaluation, fragment, compute };

struct ShaderText {
    std::string name; ///< For messages, and for finding what it includes.
    std::string text;
};

struct CompileOptions {
    std::map<std::string, std::string> macros{};
    /// Gives the file that an #include names, as a path from the includer's folder. It may throw InputError.
    std::function<std::string(const std::string& path)> read_include{};
};

/// Compiles GLSL with shaderc. Throws InputError with each error's file and line.
[[nodiscard]] Spirv compile_shader(const ShaderText& source, ShaderStage stage, const CompileOptions& options);

} // namespace curvet
