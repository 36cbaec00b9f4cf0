# The libraries that other projects link, and what `cmake --install` and CPack deliver.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The whole library as one object in which only the public names are global, so that neither form of it can
# clash with a name of its user.
set(sealed ${CMAKE_CURRENT_BINARY_DIR}/zonal.o)
add_custom_command(OUTPUT ${sealed}
  COMMAND ${CMAKE_LINKER} -r --whole-archive $<TARGET_FILE:zonal_library> -o ${sealed}
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=zonal_* ${sealed}
  DEPENDS zonal_library VERBATIM)
add_custom_target(zonal_sealed DEPENDS ${sealed})

set(dependencies glib-2.0 expat jansson)
pkg_check_modules(ZONAL_DEPENDENCIES REQUIRED IMPORTED_TARGET GLOBAL ${dependencies})
list(JOIN dependencies " " dependencies)

function(zonal_public_library name kind)
  add_library(zonal_public_${name} ${kind} ${sealed})
  add_library(zonal::${name} ALIAS zonal_public_${name})
  add_dependencies(zonal_public_${name} zonal_sealed)
  target_link_libraries(zonal_public_${name} PRIVATE PkgConfig::ZONAL_DEPENDENCIES m -pthread ${CMAKE_DL_LIBS})
  target_include_directories(zonal_public_${name} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  set_target_properties(zonal_public_${name} PROPERTIES OUTPUT_NAME zonal EXPORT_NAME ${name} LINKER_LANGUAGE C
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
endfunction()
zonal_public_library(zonal SHARED)
zonal_public_library(static STATIC)

if(NOT ZONAL_INSTALL)
  return()
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME main)
set(private ${CMAKE_INSTALL_LIBDIR}/zonal)

file(RELATIVE_PATH to_modules ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/zonal)
set_target_properties(zonal PROPERTIES INSTALL_RPATH $ORIGIN/${to_modules})
install(TARGETS zonal)
if(TARGET zonal-editor)
  install(TARGETS zonal-editor DESTINATION ${private})
endif()
if(TARGET zonal-mpi)
  install(TARGETS zonal-mpi DESTINATION ${private} COMPONENT mpi)
endif()

# In a folder of its own, so that it never hides UPPAAL's.
file(RELATIVE_PATH to_command ${CMAKE_INSTALL_FULL_LIBEXECDIR}/zonal ${CMAKE_INSTALL_FULL_BINDIR}/zonal)
file(CREATE_LINK ${to_command} ${CMAKE_CURRENT_BINARY_DIR}/verifyta SYMBOLIC)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/verifyta DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/zonal)

add_custom_command(OUTPUT zonal.1 COMMAND zonal --manual-page > zonal.1 DEPENDS zonal)
add_custom_target(zonal_manual_page ALL DEPENDS zonal.1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/zonal.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME zonal)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/models DESTINATION ${CMAKE_INSTALL_DATADIR}/zonal)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

# What the manual's pages link to, under the names that it has beside them in the sources.
function(zonal_link_from_manual name target)
  file(RELATIVE_PATH way ${CMAKE_INSTALL_FULL_DOCDIR} ${target})
  file(CREATE_LINK ${way} ${CMAKE_CURRENT_BINARY_DIR}/${name} SYMBOLIC)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name} DESTINATION ${CMAKE_INSTALL_DOCDIR})
endfunction()
zonal_link_from_manual(models ${CMAKE_INSTALL_FULL_DATADIR}/zonal/models)
zonal_link_from_manual(include ${CMAKE_INSTALL_FULL_INCLUDEDIR})
zonal_link_from_manual(LICENSE ${CMAKE_INSTALL_FULL_DOCDIR}/copyright)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/zonal TYPE INCLUDE)
install(TARGETS zonal_public_zonal zonal_public_static EXPORT zonal-targets)
install(EXPORT zonal-targets NAMESPACE zonal:: DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/zonal)
configure_file(zonal-config.cmake.in zonal-config.cmake @ONLY)
write_basic_package_version_file(zonal-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/zonal-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/zonal-config-version.cmake
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/zonal)

file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(zonal.pc.in zonal.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/zonal.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# MPI is a package of its own, so that the command does not depend on it.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The zonal maintainers")
set(CPACK_PACKAGE_DESCRIPTION "It reads UPPAAL models unchanged, and stands in for verifyta.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_MAIN_PACKAGE_NAME zonal)
set(CPACK_DEBIAN_MAIN_PACKAGE_RECOMMENDS libgvc6)
set(CPACK_DEBIAN_MAIN_PACKAGE_SUGGESTS "zonal-mpi, libglib2.0-dev, libexpat1-dev, libjansson-dev")
set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS "zonal (= ${PROJECT_VERSION})")
include(CPack)
