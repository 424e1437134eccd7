add_subdirectory(suite)

add_executable(schedlab_conformance suite/runner_main.cc)
target_compile_definitions(schedlab_conformance PRIVATE SCHEDLAB_ROOT="${PROJECT_SOURCE_DIR}")
target_link_libraries(schedlab_conformance PRIVATE schedlab_suite GTest::gtest)
add_test(NAME fixtures COMMAND schedlab_conformance --gtest_brief=1)
add_test(NAME fixtures_report COMMAND schedlab_fixtures check-report ${PROJECT_SOURCE_DIR})

file(GLOB_RECURSE tests CONFIGURE_DEPENDS *_test.cc)
add_executable(conformance_test ${tests})
target_compile_options(conformance_test PRIVATE -O0)
target_link_libraries(conformance_test PRIVATE schedlab_suite GTest::gmock GTest::gtest_main)
gtest_discover_tests(conformance_test DISCOVERY_MODE PRE_TEST)

file(GLOB scripts CONFIGURE_DEPENDS *_test.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  add_command_test(${name})
endforeach()

find_package(benchmark REQUIRED)
file(GLOB_RECURSE benchmarks CONFIGURE_DEPENDS *_benchmark.cc)
add_executable(schedlab_benchmark ${benchmarks})
target_link_libraries(schedlab_benchmark PRIVATE schedlab::schedlab benchmark::benchmark_main)
