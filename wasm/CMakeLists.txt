# Links the module into dist/, where tsc puts the rest of the package.
add_executable(schedlab_wasm binding.cc lab_binding.cc memchr.cc overview_binding.cc share_binding.cc)
compile_as_one(schedlab_wasm)
compile_for_size(schedlab_wasm -Os)
link_core_first(schedlab_wasm)
target_link_libraries(schedlab_wasm PRIVATE schedlab_overview embind)
set_target_properties(schedlab_wasm PROPERTIES OUTPUT_NAME schedlab
                                               RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/dist)
target_link_options(
  schedlab_wasm
  PRIVATE
  -Os # Or Binaryen would inline what was compiled for size.
  # A large function that few runs call stays out of its caller, so that the page can fetch it later.
  -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=100
  -sMODULARIZE
  -sEXPORT_ES6
  -sENVIRONMENT=web,worker,node
  -sFILESYSTEM=0
  -sALLOW_MEMORY_GROWTH
  -sMAXIMUM_MEMORY=4GB
  -sSTACK_SIZE=4MB # The default overflows before the limit on nesting is reached.
  -sDYNAMIC_EXECUTION=0 # No eval, so that a strict content security policy allows it.
)
