find_package(ZLIB REQUIRED)

# Each fuzzer links as little as it can. Without the sanitizers they are only known to the linters.
function(add_fuzzer name)
  if(SCHEDLAB_SANITIZE)
    add_executable(${name}_fuzzer ${name}_fuzzer.cc)
    target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name}_fuzzer OBJECT EXCLUDE_FROM_ALL ${name}_fuzzer.cc)
  endif()
  target_include_directories(${name}_fuzzer PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name}_fuzzer PRIVATE schedlab_rapidjson ${ARGN})
endfunction()

add_fuzzer(document schedlab_document)
add_fuzzer(quantity schedlab_document)
add_fuzzer(link schedlab_document ZLIB::ZLIB)
add_fuzzer(run schedlab_core)

if(SCHEDLAB_SANITIZE)
  set(root ${PROJECT_SOURCE_DIR})
  target_sources(quantity_fuzzer PRIVATE ${root}/core/api/quantity.cc)
  target_sources(link_fuzzer PRIVATE ${root}/core/answers/link.cc ${root}/cli/links.cc ${root}/cli/compression.cc)
endif()
