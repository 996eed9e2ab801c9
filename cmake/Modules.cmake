# The compiler settings of every target in the project.
function(curvet_settings target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion -Wdouble-promotion -Wold-style-cast
    -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough
    $<$<BOOL:${CURVET_WARNINGS_AS_ERRORS}>:-Werror>
    # GCC 12 warns falsely about adding strings (its bug 105329).
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
    -fno-math-errno
    # Fused multiply-adds would make a cross product of equal vectors non-zero.
    -ffp-contract=off)
endfunction()

# The library curvet::NAME, from the sources under the folder NAME. Other arguments go to target_link_libraries.
function(curvet_module name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_library(curvet_${name} STATIC ${sources})
  add_library(curvet::${name} ALIAS curvet_${name})
  target_include_directories(curvet_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(curvet_${name} ${ARGN})
  curvet_settings(curvet_${name})
endfunction()
