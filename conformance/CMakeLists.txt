add_subdirectory(suite)
add_subdirectory(differential)
add_subdirectory(generate)
add_subdirectory(speed)
add_subdirectory(fuzz)

add_executable(schedlab_conformance suite/runner_main.cc)
target_compile_definitions(schedlab_conformance PRIVATE SCHEDLAB_ROOT="${PROJECT_SOURCE_DIR}")
target_compile_options(schedlab_conformance PRIVATE -O0)
target_link_libraries(schedlab_conformance PRIVATE schedlab_suite GTest::gtest)
add_test(NAME fixtures COMMAND schedlab_conformance --gtest_brief=1)
add_test(NAME fixtures_report COMMAND schedlab_fixtures check-report ${PROJECT_SOURCE_DIR})
add_test(NAME plugins_page COMMAND schedlab_fixtures check-plugins ${PROJECT_SOURCE_DIR})
add_test(NAME releases_page COMMAND schedlab_fixtures check-releases ${PROJECT_SOURCE_DIR})

add_unit_tests(conformance_test schedlab_suite .)

file(GLOB scripts CONFIGURE_DEPENDS *_test.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  add_command_test(${name})
endforeach()
# It mostly waits, so it starts first.
set_tests_properties(extender_live_test PROPERTIES COST 1000)
