find_package(CLI11 2.1 REQUIRED)
find_package(CURL 7.85 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
list(FILTER sources EXCLUDE REGEX "_test\\.cc$")
add_executable(schedlab ${sources})
target_include_directories(schedlab PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(schedlab PRIVATE SCHEDLAB_VERSION="${PROJECT_VERSION}")
target_link_libraries(schedlab PRIVATE schedlab::schedlab schedlab_yaml CLI11::CLI11 CURL::libcurl)

if(SCHEDLAB_TESTS)
  add_command_test(command_test)
  add_command_test(what_if_test)
endif()
