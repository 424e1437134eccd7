# cpp-httplib comes as one header or, from Debian, as a library that pkg-config describes. Without it the
# command still builds, and `schedlab serve` says what it lacks.
set(SCHEDLAB_HTTPLIB "" CACHE PATH "A folder that holds the single-header httplib.h")

add_library(schedlab_http_server STATIC http_server.cc peer.cc)
compile_as_one(schedlab_http_server)
# It serves a few files to one person, and the library is slow to optimize.
compile_unoptimized(schedlab_http_server)
target_include_directories(schedlab_http_server PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(schedlab_http_server PRIVATE schedlab_fmt)

if(EMSCRIPTEN)
  return()
endif()
find_package(Threads REQUIRED)
if(SCHEDLAB_HTTPLIB)
  # Its folder may have other headers, which must not hide the toolchain's.
  configure_file(${SCHEDLAB_HTTPLIB}/httplib.h include/httplib.h COPYONLY)
  target_include_directories(schedlab_http_server SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/include)
else()
  find_package(PkgConfig QUIET)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(HTTPLIB QUIET IMPORTED_TARGET GLOBAL cpp-httplib>=0.11)
  endif()
  if(NOT HTTPLIB_FOUND)
    message(STATUS "cpp-httplib was not found, so `schedlab serve` will not work; see docs/building.md")
    return()
  endif()
  target_link_libraries(schedlab_http_server PRIVATE PkgConfig::HTTPLIB)
endif()
target_link_libraries(schedlab_http_server PRIVATE Threads::Threads)
target_compile_definitions(schedlab_http_server PRIVATE SCHEDLAB_HAS_HTTPLIB)

if(SCHEDLAB_TESTS)
  add_command_test(serve_test)
endif()
