foreach(name stories_test stories_live_test dump_live_test fixes_live_test)
  add_command_test(${name})
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/conformance PYTHONSAFEPATH=1)
endforeach()
# They mostly wait, so they start first.
set_tests_properties(stories_live_test fixes_live_test PROPERTIES COST 1000)
