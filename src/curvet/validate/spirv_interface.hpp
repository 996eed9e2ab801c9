#pragma once

#include "curvet/gpu/shader_code.hpp"

#include <cstdint>
#include <set>

namespace curvet {

/// What a compiled shader needs and offers. A pipeline whose stages disagree may crash a driver, so it is read first.
struct ShaderInterface {
    bool uses_resources = false; ///< Buffers, images or push constants.
    std::set<std::uint32_t> input_locations;
    std::set<std::uint32_t> output_locations;
};

[[nodiscard]] ShaderInterface interface_of(const Spirv& code);

} // namespace curvet
