find_package(CLI11 2.1 REQUIRED)

add_executable(schedlab main.cc files.cc run_command.cc table.cc text_output.cc yaml_output.cc)
target_include_directories(schedlab PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(schedlab PRIVATE SCHEDLAB_VERSION="${PROJECT_VERSION}")
target_link_libraries(schedlab PRIVATE schedlab::schedlab schedlab_yaml CLI11::CLI11)
