cmake_minimum_required(VERSION 3.25)
project(schedlab VERSION 0.1.0 LANGUAGES CXX)

option(SCHEDLAB_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(SCHEDLAB_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Arithmetic as in Go: integers wrap, and no multiply-add is fused.
add_compile_options(-fwrapv -ffp-contract=off)
include(cmake/Dependencies.cmake)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${SCHEDLAB_WERROR}>:-Werror>)

if(SCHEDLAB_TESTS)
  enable_testing()
  include(GoogleTest)
endif()

add_subdirectory(core)
if(EMSCRIPTEN)
  add_subdirectory(wasm)
else()
  add_subdirectory(cli)
endif()
