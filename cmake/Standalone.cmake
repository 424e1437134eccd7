# The library links fmt and yaml-cpp as they are packaged, which is shared. Static copies come before those in
# the command, so the linker finds no need for them.

set(SCHEDLAB_YAML_CPP_ARCHIVE "" CACHE FILEPATH "libyaml-cpp.a, of the version that find_package finds")
if(NOT SCHEDLAB_MIMALLOC_SOURCE)
  set(SCHEDLAB_MIMALLOC_SOURCE "$ENV{SCHEDLAB_MIMALLOC_SOURCE}" CACHE PATH "The unpacked source of mimalloc 2.0.9" FORCE)
endif()
if(NOT EXISTS "${SCHEDLAB_YAML_CPP_ARCHIVE}" OR NOT SCHEDLAB_MIMALLOC_SOURCE OR fmt_VERSION VERSION_LESS 12)
  message(FATAL_ERROR "SCHEDLAB_STANDALONE needs SCHEDLAB_YAML_CPP_ARCHIVE, SCHEDLAB_MIMALLOC_SOURCE and fmt 12, which "
                      "ci/build gives it.")
endif()

# The command's operator new: see cli/system/memory.cc.
add_library(schedlab_mimalloc STATIC ${SCHEDLAB_MIMALLOC_SOURCE}/src/static.c)
set_source_files_properties(${SCHEDLAB_MIMALLOC_SOURCE}/src/static.c PROPERTIES LANGUAGE CXX COMPILE_OPTIONS -w)
target_include_directories(schedlab_mimalloc SYSTEM PUBLIC ${SCHEDLAB_MIMALLOC_SOURCE}/include)
target_compile_definitions(schedlab_mimalloc PRIVATE NDEBUG INTERFACE SCHEDLAB_MIMALLOC)
target_link_libraries(schedlab_system PRIVATE schedlab_mimalloc)

# Call it before the target links anything else.
function(link_standalone target)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/fmt.cc.in fmt.cc)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/fmt.cc)
  target_link_libraries(${target} PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,${SCHEDLAB_YAML_CPP_ARCHIVE}>")
  # Nothing is exported, or it would take the place of the C++ runtime under libcurl.
  target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc
                      LINKER:--as-needed,--gc-sections,--exclude-libs,ALL)
endfunction()
