find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

# Runs NAME.py of the current folder, with the command's path in SCHEDLAB. Exit status 77 means skipped.
function(add_command_test name)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}.py)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT SCHEDLAB=$<TARGET_FILE:schedlab> SKIP_RETURN_CODE 77)
endfunction()
