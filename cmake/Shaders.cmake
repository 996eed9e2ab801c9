find_program(GLSLC glslc REQUIRED)

# Compiles shaders/SOURCE to SPIR-V, which TARGET gets as spirv::NAME from "curvet/gpu/spirv.hpp". Other arguments go
# to glslc.
function(curvet_embed_shader target name source)
  set(folder ${PROJECT_BINARY_DIR}/generated/curvet/gpu)
  set(words ${folder}/${name}.inc)
  add_custom_command(
    OUTPUT ${words}
    COMMAND ${GLSLC} -O -Werror --target-env=vulkan1.1 -mfmt=num -MD -MF ${words}.d ${ARGN}
            ${PROJECT_SOURCE_DIR}/shaders/${source} -o ${words}
    DEPENDS ${PROJECT_SOURCE_DIR}/shaders/${source}
    DEPFILE ${words}.d
    VERBATIM)
  target_sources(${target} PRIVATE ${words})
  target_include_directories(${target} SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/generated)

  set_property(TARGET ${target} APPEND_STRING PROPERTY SPIRV_DECLARATIONS
    "inline constexpr std::uint32_t ${name}_words[] = {\n#include \"${name}.inc\"\n};\n"
    "inline constexpr std::span<const std::uint32_t> ${name}{${name}_words};\n")
endfunction()

# Writes that header, once every shader is embedded.
function(curvet_write_spirv_header target)
  get_property(declarations TARGET ${target} PROPERTY SPIRV_DECLARATIONS)
  string(REPLACE ";inline" "inline" declarations "${declarations}")
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/curvet/gpu/spirv.hpp CONTENT
    "#pragma once\n#include <cstdint>\n#include <span>\nnamespace curvet::gpu::spirv {\n${declarations}}\n")
endfunction()
