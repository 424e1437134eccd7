add_executable(schedlab_trace trace.cc claim_trace.cc stored_form.cc)
compile_as_one(schedlab_trace)
compile_unoptimized(schedlab_trace)
link_core_first(schedlab_trace)
target_link_libraries(schedlab_trace PRIVATE schedlab_suite schedlab_files schedlab_rapidjson)

add_command_test(differential_test)
set_property(TEST differential_test APPEND PROPERTY ENVIRONMENT
             PYTHONPATH=${PROJECT_SOURCE_DIR}/conformance PYTHONSAFEPATH=1
             SCHEDLAB_TRACE=$<TARGET_FILE:schedlab_trace> SCHEDLAB_CONFORMANCE=$<TARGET_FILE:schedlab_conformance>)
