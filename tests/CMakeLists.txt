find_package(GTest REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(curvet-tests ${sources})
curvet_settings(curvet-tests)
target_include_directories(curvet-tests PRIVATE .)
target_compile_definitions(curvet-tests PRIVATE
  CURVET_PROGRAM="$<TARGET_FILE:curvet>" CURVET_EXAMPLE="$<TARGET_FILE:road>"
  CURVET_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_precompile_headers(curvet-tests PRIVATE <gmock/gmock.h> <glm/glm.hpp>)
target_compile_options(curvet-tests PRIVATE -O1)
target_link_libraries(curvet-tests PRIVATE
  curvet_viewer curvet_bench_scenes GTest::gmock_main fmt::fmt nlohmann_json::nlohmann_json PNG::PNG)
add_dependencies(curvet-tests curvet road)

include(GoogleTest)
gtest_discover_tests(curvet-tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 600)

if(CURVET_INSTALL)
  add_test(NAME Package.ServesOtherProjects COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/run ${PROJECT_BINARY_DIR})
  set_tests_properties(Package.ServesOtherProjects PROPERTIES TIMEOUT 600 ENVIRONMENT CXX=${CMAKE_CXX_COMPILER})
endif()
