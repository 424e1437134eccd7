# What is built both natively and to WebAssembly.

# Objects and not an archive, from which the linker would drop the executors: they register themselves.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
list(FILTER sources EXCLUDE REGEX "_(test|benchmark|main)\\.cc$")
add_library(schedlab_suite OBJECT ${sources})
compile_as_one(schedlab_suite)
target_include_directories(schedlab_suite PUBLIC ${PROJECT_SOURCE_DIR}/conformance)
compile_unoptimized(schedlab_suite)
target_link_libraries(schedlab_suite PUBLIC schedlab::schedlab PRIVATE schedlab_rapidjson)

add_executable(schedlab_fixtures tool_main.cc)
compile_unoptimized(schedlab_fixtures)
link_core_first(schedlab_fixtures)
target_link_libraries(schedlab_fixtures PRIVATE schedlab_suite)
if(EMSCRIPTEN)
  # The libraries are the product's own. Above -O1 the link would spend minutes in Binaryen.
  target_link_options(schedlab_fixtures PRIVATE -O1 -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME
                      -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=4MB)
endif()
