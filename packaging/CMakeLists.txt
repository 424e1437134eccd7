# Two components: `library`, for find_package, and `command`, which is what the archive holds.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/schedlab)
get_directory_property(targets DIRECTORY ${PROJECT_SOURCE_DIR}/core BUILDSYSTEM_TARGETS)
list(FILTER targets INCLUDE REGEX "^schedlab_")
set_target_properties(schedlab_core PROPERTIES EXPORT_NAME schedlab)
install(TARGETS ${targets} schedlab_csv schedlab_fmt schedlab_rapidjson schedlab_re2 schedlab_yaml EXPORT schedlab
        ARCHIVE COMPONENT library
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/schedlab)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/core/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/schedlab COMPONENT library
        FILES_MATCHING PATTERN "*.h" REGEX "testing(\\.h)?$|test_support\\.h$" EXCLUDE)
install(EXPORT schedlab NAMESPACE schedlab:: FILE schedlabTargets.cmake DESTINATION ${package_dir} COMPONENT library)

configure_file(schedlabConfig.cmake.in schedlabConfig.cmake @ONLY)
# The API is kept in every later release. The ABI is not.
write_basic_package_version_file(schedlabConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/schedlabConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/schedlabConfigVersion.cmake
        DESTINATION ${package_dir} COMPONENT library)

if(NOT SCHEDLAB_COMMAND)
  return()
endif()

# The command looks for the page and the fixtures in ../share/schedlab, so these folders are not settings.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME command)
install(TARGETS schedlab DESTINATION bin)
file(CREATE_LINK schedlab ${CMAKE_CURRENT_BINARY_DIR}/kubectl-schedlab SYMBOLIC)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/kubectl-schedlab DESTINATION bin)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/web/dist/ DESTINATION share/schedlab/playground OPTIONAL)
install(CODE "if(NOT EXISTS \"${PROJECT_SOURCE_DIR}/web/dist/index.html\")
  message(WARNING \"The page is not built, so `schedlab serve` will lack it. ci/package --page builds it.\")
endif()")
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md ${PROJECT_SOURCE_DIR}/LICENSE
              ${PROJECT_SOURCE_DIR}/NOTICE
        DESTINATION share/doc/schedlab)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION share/doc/schedlab FILES_MATCHING PATTERN "*.md" PATTERN "*.png"
        PATTERN __pycache__ EXCLUDE)
foreach(folder upstream recorded written releases)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/fixtures/${folder} DESTINATION share/schedlab/fixtures)
endforeach()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples DESTINATION share/doc/schedlab)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/fixtures/examples DESTINATION share/doc/schedlab/fixtures)
if(SCHEDLAB_STANDALONE)
  install(FILES ${PROJECT_BINARY_DIR}/NOTICES.txt DESTINATION share/doc/schedlab) # ci/build writes it.
  # The pinned compiler adds a search path for its own libraries, of which CMake knows nothing.
  install(CODE [[file(RPATH_REMOVE FILE "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/bin/schedlab")]])
endif()

string(TOLOWER "schedlab-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
set(CPACK_GENERATOR TGZ)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} schedlab command /)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_CHECKSUM SHA256)
set(CPACK_STRIP_FILES ON)
include(CPack)
