add_executable(road road.cpp)
target_link_libraries(road PRIVATE curvet::gpu curvet::formats)
