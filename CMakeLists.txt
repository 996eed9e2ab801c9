cmake_minimum_required(VERSION 3.24)
project(curvet VERSION 0.1.0 DESCRIPTION "Exact thick curves with Vulkan tessellation shaders" LANGUAGES CXX)

option(BUILD_TESTING "Build the tests" ON)
option(CURVET_BENCH "Build the comparison with other renderers" OFF)
option(CURVET_WARNINGS_AS_ERRORS "Fail the build on a warning" OFF)

if(NOT CMAKE_BUILD_TYPE AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)

include(cmake/Modules.cmake)
include(cmake/Shaders.cmake)

add_subdirectory(src/curvet)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
endif()
if(BUILD_TESTING OR CURVET_BENCH)
  add_subdirectory(bench)
endif()
