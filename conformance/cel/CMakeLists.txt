add_executable(schedlab_cel_cases runner.cc spec_values.cc)
compile_as_one(schedlab_cel_cases)
compile_unoptimized(schedlab_cel_cases)
target_include_directories(schedlab_cel_cases PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(schedlab_cel_cases PRIVATE schedlab_cel)

# `npm ci && npm run cases` in this folder writes the cases, as ci/test does. Without them the test is skipped.
add_test(NAME cel_cases COMMAND schedlab_cel_cases node_modules/cases.json left-out.txt
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(cel_cases PROPERTIES SKIP_RETURN_CODE 77)
