# What runs fixtures, for the tests and for `schedlab fixtures`.

# Objects and not an archive, from which the linker would drop the executors: they register themselves.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
list(FILTER sources EXCLUDE REGEX "_(test|benchmark|main)\\.cc$")
add_library(schedlab_suite OBJECT ${sources})
compile_as_one(schedlab_suite)
target_include_directories(schedlab_suite PUBLIC ${PROJECT_SOURCE_DIR}/conformance)
compile_unoptimized(schedlab_suite)
target_link_libraries(schedlab_suite PUBLIC schedlab::schedlab PRIVATE schedlab_rapidjson)
