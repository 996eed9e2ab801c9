#pragma once

#include "curvet/gpu/probe.hpp"
#include "curvet/validate/shader_compiler.hpp"

#include <optional>

namespace curvet {

/// Tessellation shaders that follow the interface in docs/validation.md.
struct OwnShaders {
    std::optional<ShaderText> control{}; ///< By default those in the examples folder.
    std::optional<ShaderText> evaluation{};
    double tolerance = 0.25; ///< The chord error, in pixels, that they are to keep within.
    std::function<std::string(const std::string& path)> read_include{};
};

/// Compiles the shaders so that each vertex is captured: the patch in `words.x`, its gl_Position in `first`, and its
/// curve_coord in `second`. Throws InputError if they do not compile or do not follow the interface.
[[nodiscard]] gpu::ProbeProgram harness(const OwnShaders& shaders, CaptureRoute route);

} // namespace curvet
