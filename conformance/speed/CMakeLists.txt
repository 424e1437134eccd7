find_package(benchmark REQUIRED)
file(GLOB benchmarks CONFIGURE_DEPENDS *_benchmark.cc)
add_executable(schedlab_benchmark main.cc ${benchmarks})
compile_as_one(schedlab_benchmark)
compile_for_size(schedlab_benchmark)
target_include_directories(schedlab_benchmark PRIVATE ${PROJECT_SOURCE_DIR}/conformance)
target_link_libraries(schedlab_benchmark PRIVATE schedlab::schedlab schedlab_yaml benchmark::benchmark)

add_command_test(workloads_test)
