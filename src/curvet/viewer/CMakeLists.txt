# The viewer is no part of the installed libraries, so that their users need neither GLFW nor Dear ImGui.
set(window_libraries PkgConfig::imgui PkgConfig::glfw3 PkgConfig::vulkan)
curvet_find_libraries(${window_libraries})
if(missing)
  return()
endif()

# All that works without a window.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(curvet_viewer STATIC ${curvet_on_demand} ${sources})
curvet_settings(curvet_viewer)
set_target_properties(curvet_viewer PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(curvet_viewer PUBLIC curvet::picture curvet::validate fmt::fmt nlohmann_json::nlohmann_json)
target_precompile_headers(curvet_viewer PRIVATE <nlohmann/json.hpp> <fmt/format.h> <glm/glm.hpp>)
file(GLOB pages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/assets/gallery/*)
curvet_embed_texts(curvet_viewer curvet/viewer/pages.inc ${pages} assets/art.svg)

# `curvet view` loads this, so that the other commands start without Vulkan's loader or any window system.
file(GLOB sources CONFIGURE_DEPENDS window/*.cpp)
add_library(curvet-window MODULE ${curvet_on_demand} ${sources})
curvet_settings(curvet-window)
target_link_libraries(curvet-window PRIVATE curvet_viewer ${window_libraries})
target_link_options(curvet-window PRIVATE LINKER:--no-undefined LINKER:--exclude-libs,ALL)
set_target_properties(curvet-window PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(curvet curvet-window)
set_target_properties(curvet PROPERTIES BUILD_RPATH $ORIGIN)

if(CURVET_INSTALL)
  install(TARGETS curvet-window DESTINATION ${CMAKE_INSTALL_LIBDIR}/curvet)
  file(RELATIVE_PATH to_module ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/curvet)
  set_target_properties(curvet PROPERTIES INSTALL_RPATH $ORIGIN/${to_module})
endif()
