include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(curvet_package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/curvet)

# Each module is a component of the package, with a file of its own that loads only what it needs.
function(curvet_install_module name modules packages pc_files)
  if(pc_files)
    list(APPEND packages PkgConfig)
  endif()
  install(TARGETS curvet_${name} EXPORT curvet_${name} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(DIRECTORY ${name} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/curvet FILES_MATCHING PATTERN *.hpp)
  install(EXPORT curvet_${name} NAMESPACE curvet:: FILE ${name}.cmake DESTINATION ${curvet_package_folder}/targets)
  set(component ${PROJECT_BINARY_DIR}/package/${name}.cmake)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/component.cmake.in ${component} @ONLY)
  install(FILES ${component} DESTINATION ${curvet_package_folder}/components)
endfunction()

write_basic_package_version_file(curvet-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/curvet-config.cmake ${PROJECT_BINARY_DIR}/curvet-config-version.cmake
  DESTINATION ${curvet_package_folder})

if(NOT CURVET_CURVES_ONLY)
  # The headers of gpu include this by a relative path.
  install(FILES shaders/interface.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/curvet/gpu/shaders)
endif()
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/curvet)
install(DIRECTORY docs assets examples DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/curvet)
