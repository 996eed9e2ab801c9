set(generated ${PROJECT_BINARY_DIR}/generated)

# Compiles each shaders/FILE, or FILE:MACRO, and writes TABLE as entries {{"FILE", "MACRO"}, {words}} for TARGET.
function(curvet_embed_shaders target table)
  set(entries "")
  foreach(shader IN LISTS ARGN)
    string(REGEX MATCH "^([^:]+):?(.*)$" ignored ${shader})
    set(source ${PROJECT_SOURCE_DIR}/shaders/${CMAKE_MATCH_1})
    set(words ${generated}/${CMAKE_MATCH_1}${CMAKE_MATCH_2}.inc)
    list(TRANSFORM CMAKE_MATCH_2 PREPEND -D OUTPUT_VARIABLE definition)
    string(APPEND entries "{{\"${CMAKE_MATCH_1}\", \"${CMAKE_MATCH_2}\"}, {\n#include \"${words}\"\n}},\n")
    add_custom_command(
      OUTPUT ${words}
      COMMAND ${GLSLC} -O -Werror --target-env=vulkan1.1 -mfmt=num -MD -MF ${words}.d ${definition} ${source} -o ${words}
      DEPENDS ${source}
      DEPFILE ${words}.d
      VERBATIM)
    target_sources(${target} PRIVATE ${words})
  endforeach()
  file(CONFIGURE OUTPUT ${generated}/${table} CONTENT "@entries@" @ONLY)
  target_include_directories(${target} SYSTEM PRIVATE ${generated})
endfunction()

# Writes TABLE as entries {"NAME", "text"} for TARGET, one for each file.
function(curvet_embed_texts target table)
  set(entries "")
  foreach(file IN LISTS ARGN)
    file(READ ${PROJECT_SOURCE_DIR}/${file} text)
    cmake_path(GET file FILENAME name)
    string(APPEND entries "{\"${name}\", R\"embedded(${text})embedded\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${file})
  endforeach()
  file(CONFIGURE OUTPUT ${generated}/${table} CONTENT "@entries@" @ONLY)
  target_include_directories(${target} SYSTEM PRIVATE ${generated})
endfunction()

# Debian's shared shaderc does not link, and its static one leaves out glslang and SPIRV-Tools, whose libraries vary
# from one version to the next.
function(curvet_find_shaderc result)
  find_library(shaderc_combined_library shaderc_combined)
  set(libraries ${shaderc_combined_library})
  foreach(name glslang MachineIndependent GenericCodeGen OSDependent OGLCompiler HLSL SPIRV SPIRV-Tools-opt SPIRV-Tools)
    find_library(${name}_library ${name})
    if(${name}_library)
      list(APPEND libraries ${${name}_library})
    endif()
  endforeach()
  list(JOIN libraries "," group)
  set(${result} "$<LINK_GROUP:RESCAN,${group}>" PARENT_SCOPE)
endfunction()
