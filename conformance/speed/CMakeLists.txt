find_package(benchmark REQUIRED)
file(GLOB benchmarks CONFIGURE_DEPENDS *_benchmark.cc)
add_executable(schedlab_benchmark main.cc ${benchmarks})
target_include_directories(schedlab_benchmark PRIVATE ${PROJECT_SOURCE_DIR}/conformance)
target_link_libraries(schedlab_benchmark PRIVATE schedlab::schedlab schedlab_yaml benchmark::benchmark)

add_command_test(workloads_test)
