# The libraries for WebAssembly, for which nobody packages them.

set(SCHEDLAB_HEADERS "" CACHE PATH "A folder that holds CLI/, fmt/ and rapidjson/")
set(SCHEDLAB_YAML_CPP_SOURCE "" CACHE PATH "The unpacked source of yaml-cpp 0.8.0")
if(NOT EXISTS ${SCHEDLAB_HEADERS}/fmt OR NOT EXISTS ${SCHEDLAB_YAML_CPP_SOURCE}/src)
  message(FATAL_ERROR "Set SCHEDLAB_HEADERS and SCHEDLAB_YAML_CPP_SOURCE, or build with ci/play.")
endif()

# Every object must agree on these. The version check objects to Binaryen 121, which works.
add_compile_options(-fwasm-exceptions -msimd128)
add_link_options(-fwasm-exceptions -msimd128 -Wno-version-check)

# The host's other headers must stay out of reach, or they would hide Emscripten's.
set(headers ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${headers})
foreach(library CLI fmt rapidjson)
  file(CREATE_LINK ${SCHEDLAB_HEADERS}/${library} ${headers}/${library} SYMBOLIC)
endforeach()

add_library(CLI11::CLI11 INTERFACE IMPORTED)
target_include_directories(CLI11::CLI11 INTERFACE ${headers})

add_library(schedlab_rapidjson INTERFACE)
target_include_directories(schedlab_rapidjson SYSTEM INTERFACE ${headers})

configure_file(${CMAKE_CURRENT_LIST_DIR}/fmt.cc.in fmt.cc)
add_library(schedlab_fmt STATIC ${PROJECT_BINARY_DIR}/fmt.cc)
target_compile_options(schedlab_fmt PRIVATE -Os)
target_include_directories(schedlab_fmt SYSTEM PUBLIC ${headers})

file(GLOB yaml_sources ${SCHEDLAB_YAML_CPP_SOURCE}/src/*.cpp)
add_library(schedlab_yaml STATIC ${yaml_sources})
target_include_directories(schedlab_yaml SYSTEM PUBLIC ${SCHEDLAB_YAML_CPP_SOURCE}/include)
target_compile_definitions(schedlab_yaml PUBLIC YAML_CPP_STATIC_DEFINE)
target_compile_options(schedlab_yaml PRIVATE -Os -w "SHELL:-include cstdint")
