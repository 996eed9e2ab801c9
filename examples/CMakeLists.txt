cmake_minimum_required(VERSION 3.24)
project(curvet_examples LANGUAGES CXX)

if(NOT TARGET curvet::curves)
  find_package(curvet 0.1 REQUIRED)
endif()

add_executable(road road.cpp)
target_link_libraries(road PRIVATE curvet::gpu curvet::formats)

add_executable(lettering lettering.cpp)
target_link_libraries(lettering PRIVATE curvet::text curvet::gpu curvet::formats)

add_executable(follower follower.cpp)
target_link_libraries(follower PRIVATE curvet::curves)

find_package(glfw3 QUIET)
if(glfw3_FOUND)
  find_package(Vulkan REQUIRED)
  add_executable(embed embed.cpp)
  target_link_libraries(embed PRIVATE curvet::gpu Vulkan::Vulkan glfw)
endif()
