if(PROJECT_IS_TOP_LEVEL)
  set(curvet_need REQUIRED)
else()
  set(curvet_need QUIET)
endif()
if(CURVET_INSTALL OR PROJECT_IS_TOP_LEVEL)
  set(curvet_on_demand "")
else()
  set(curvet_on_demand EXCLUDE_FROM_ALL)
endif()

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

# Finds the package of each Package::target among the libraries, and NAME.pc for each PkgConfig::NAME. Sets `packages`
# and `pc_files` to those, `modules` to curvet's own, and `missing` to what is not there. Inside another project that
# is no error, since it may want only the curves.
function(curvet_find_libraries)
  set(packages "")
  set(pc_files "")
  set(modules "")
  set(missing "")
  foreach(library IN LISTS ARGN)
    if(library MATCHES "^curvet::(.+)")
      list(APPEND modules ${CMAKE_MATCH_1})
    elseif(library MATCHES "^PkgConfig::(.+)")
      set(package ${CMAKE_MATCH_1})
      list(APPEND pc_files ${package})
      find_package(PkgConfig ${curvet_need})
      if(PkgConfig_FOUND)
        pkg_check_modules(${package} ${curvet_need} IMPORTED_TARGET ${package})
      endif()
    elseif(library MATCHES "^([A-Za-z0-9_]+)::")
      set(package ${CMAKE_MATCH_1})
      list(APPEND packages ${package})
      if(NOT TARGET ${library})
        find_package(${package} ${curvet_need})
      endif()
    endif()
    if(library MATCHES "-NOTFOUND" OR (library MATCHES "::" AND NOT TARGET ${library}))
      list(APPEND missing ${library})
    endif()
  endforeach()
  foreach(result packages pc_files modules missing)
    set(${result} "${${result}}" PARENT_SCOPE)
  endforeach()
endfunction()

# The library curvet::NAME, from the sources under the folder NAME. Other arguments go to target_link_libraries,
# except programs after TOOLS, which need only exist. Its packages are found, and its part of the installed package is
# written, from those arguments alone.
function(curvet_module name)
  cmake_parse_arguments(module "" "" TOOLS ${ARGN})
  curvet_find_libraries(${ARGN})
  if(missing AND (PROJECT_IS_TOP_LEVEL OR name STREQUAL "curves"))
    message(FATAL_ERROR "curvet::${name} needs ${missing}")
  elseif(missing)
    message(STATUS "curvet::${name} is left out, for want of ${missing}")
    return()
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_library(curvet_${name} STATIC ${curvet_on_demand} ${sources})
  add_library(curvet::${name} ALIAS curvet_${name})
  set_target_properties(curvet_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_compile_options(curvet_${name} PRIVATE -fno-semantic-interposition)
  target_include_directories(curvet_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
  target_link_libraries(curvet_${name} ${module_UNPARSED_ARGUMENTS})
  curvet_settings(curvet_${name})
  if(CURVET_INSTALL)
    curvet_install_module(${name} "${modules}" "${packages}" "${pc_files}")
  endif()
endfunction()
