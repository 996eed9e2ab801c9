# A project that wants only the curves, from the installed package or from the sources in CURVET_SOURCE.
cmake_minimum_required(VERSION 3.24)
project(maths_only LANGUAGES CXX)

if(CURVET_SOURCE)
  add_subdirectory(${CURVET_SOURCE} curvet)
else()
  find_package(curvet 0.1 REQUIRED COMPONENTS curves OPTIONAL_COMPONENTS gpu)
endif()
if(TARGET curvet::gpu OR DEFINED BUILD_TESTING)
  message(FATAL_ERROR "curvet gave more than it could, or set this project's options")
endif()

# Engines often put their dependencies inside a shared library.
add_library(engine SHARED ../../examples/follower.cpp)
target_link_libraries(engine PRIVATE curvet::curves)
