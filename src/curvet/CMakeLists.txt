curvet_module(curves PUBLIC glm::glm)
if(CURVET_CURVES_ONLY)
  return()
endif()

find_program(GLSLC glslc)
find_library(WEBP_LIBRARY webp)
curvet_find_shaderc(shaderc_libraries)

curvet_module(scene PUBLIC curvet::curves Threads::Threads PRIVATE fmt::fmt)
curvet_module(text PUBLIC curvet::scene PRIVATE fmt::fmt Freetype::Freetype Fontconfig::Fontconfig
  PkgConfig::harfbuzz PkgConfig::fribidi)
curvet_module(road PUBLIC curvet::scene PRIVATE fmt::fmt)
curvet_module(formats PUBLIC curvet::text curvet::road PRIVATE fmt::fmt EXPAT::EXPAT nlohmann_json::nlohmann_json
  PNG::PNG JPEG::JPEG GIF::GIF ZLIB::ZLIB PkgConfig::geographiclib TinyGLTF::TinyGLTF ${WEBP_LIBRARY})
curvet_module(picture PUBLIC curvet::formats PRIVATE fmt::fmt)
curvet_module(reference PUBLIC curvet::scene)
curvet_module(gpu PUBLIC curvet::scene Vulkan::Headers PRIVATE fmt::fmt ${CMAKE_DL_LIBS} TOOLS ${GLSLC})
curvet_module(validate PUBLIC curvet::gpu curvet::reference PRIVATE fmt::fmt nlohmann_json::nlohmann_json ${shaderc_libraries})

if(NOT TARGET curvet_gpu)
  return()
endif()
target_include_directories(curvet_gpu PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_precompile_headers(curvet_gpu PRIVATE gpu/vulkan.hpp)
curvet_embed_shaders(curvet_gpu curvet/gpu/spirv.inc
  stroke.vert stroke.tesc stroke.tese stroke.tese:CAPTURE_BY_FEEDBACK stroke.tese:CAPTURE_BY_STORES
  raster_order.frag interlock.frag barriers.frag cover.vert seal.frag probe.vert probe.tesc
  fill_scatter.comp fill_resolve.comp fill.vert fill.frag layer.frag ribbon.vert ribbon.tesc ribbon.tese ribbon.frag)

if(NOT TARGET curvet_validate)
  return()
endif()
curvet_embed_texts(curvet_validate curvet/validate/texts.inc
  shaders/capture.glsl shaders/probe.tese examples/curve.tesc examples/curve.tese src/curvet/validate/report/page.css)

set(cli_libraries curvet::picture curvet::validate CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
curvet_find_libraries(${cli_libraries})
if(missing)
  return()
endif()
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(curvet ${curvet_on_demand} ${cli_sources})
curvet_settings(curvet)
target_compile_definitions(curvet PRIVATE CURVET_VERSION="${PROJECT_VERSION}")
target_link_libraries(curvet PRIVATE ${cli_libraries} ${CMAKE_DL_LIBS})
target_precompile_headers(curvet PRIVATE <CLI/CLI.hpp> <nlohmann/json.hpp>)
set_target_properties(curvet PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_subdirectory(viewer)

if(CURVET_INSTALL)
  install(TARGETS curvet)
endif()
