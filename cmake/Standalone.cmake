# The library links fmt and yaml-cpp as they are packaged, which is shared. Static copies come before those in
# the command, so the linker finds no need for them.

set(SCHEDLAB_YAML_CPP_ARCHIVE "" CACHE FILEPATH "libyaml-cpp.a, of the version that find_package finds")
if(NOT EXISTS "${SCHEDLAB_YAML_CPP_ARCHIVE}" OR fmt_VERSION VERSION_LESS 12)
  message(FATAL_ERROR "SCHEDLAB_STANDALONE needs SCHEDLAB_YAML_CPP_ARCHIVE and fmt 12, which ci/build gives it.")
endif()

# Call it before the target links anything else.
function(link_standalone target)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/fmt.cc.in fmt.cc)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/fmt.cc)
  target_link_libraries(${target} PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,${SCHEDLAB_YAML_CPP_ARCHIVE}>")
  # Nothing is exported, or it would take the place of the C++ runtime under libcurl.
  target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc
                      LINKER:--as-needed,--gc-sections,--exclude-libs,ALL)
endfunction()
