find_package(CLI11 2.1 REQUIRED)
find_path(CURL_INCLUDE_DIR curl/curl.h REQUIRED) # See libcurl.h.
set(ZLIB_USE_STATIC_LIBS ${SCHEDLAB_STANDALONE})
find_package(ZLIB REQUIRED)
find_package(Threads REQUIRED)
add_subdirectory(serve)

# Reading files and links, which the conformance tools do too.
set(reading characters.cc compression.cc files.cc links.cc table.cc terminal.cc)
add_library(schedlab_files STATIC ${reading})
target_include_directories(schedlab_files PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(schedlab_files PUBLIC schedlab::schedlab PRIVATE schedlab_rapidjson ZLIB::ZLIB)

file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.cc)
list(REMOVE_ITEM sources ${reading})
add_executable(schedlab ${sources})
target_include_directories(schedlab SYSTEM PRIVATE ${CURL_INCLUDE_DIR})
target_compile_definitions(schedlab PRIVATE SCHEDLAB_VERSION="${PROJECT_VERSION}")
if(SCHEDLAB_STANDALONE)
  include(${PROJECT_SOURCE_DIR}/cmake/Standalone.cmake)
  link_standalone(schedlab)
endif()
target_link_libraries(schedlab PRIVATE schedlab_files schedlab_rapidjson schedlab_yaml CLI11::CLI11
                                       schedlab_http_server Threads::Threads ${CMAKE_DL_LIBS})

if(SCHEDLAB_TESTS)
  add_command_test(check_test)
  add_command_test(command_test)
  add_command_test(share_test)
  add_command_test(what_if_test)
  add_command_test(explain_test)
  add_command_test(input_test)
  add_command_test(output_test)
endif()
