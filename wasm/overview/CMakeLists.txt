# What only the page asks for. It is built natively too, for its tests and the fuzzer.
file(GLOB sources CONFIGURE_DEPENDS *.cc)
list(FILTER sources EXCLUDE REGEX "_test\\.cc$")
add_library(schedlab_overview STATIC ${sources})
compile_as_one(schedlab_overview)
compile_for_size(schedlab_overview -Os)
target_include_directories(schedlab_overview PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(schedlab_overview PUBLIC schedlab::schedlab PRIVATE schedlab_rapidjson)

if(SCHEDLAB_TESTS)
  add_unit_tests(overview_test schedlab_overview .)
endif()
