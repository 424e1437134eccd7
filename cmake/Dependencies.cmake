# Finds the libraries, and names them schedlab_fmt, schedlab_rapidjson and schedlab_yaml.

if(EMSCRIPTEN)
  include(${CMAKE_CURRENT_LIST_DIR}/WasmDependencies.cmake)
  return()
endif()

find_package(fmt 9 REQUIRED)
add_library(schedlab_fmt INTERFACE)
target_link_libraries(schedlab_fmt INTERFACE fmt::fmt)

find_path(RAPIDJSON_INCLUDE_DIR rapidjson/reader.h REQUIRED)
add_library(schedlab_rapidjson INTERFACE)
target_include_directories(schedlab_rapidjson SYSTEM INTERFACE $<BUILD_INTERFACE:${RAPIDJSON_INCLUDE_DIR}>)

find_package(yaml-cpp 0.7 REQUIRED)
add_library(schedlab_yaml INTERFACE)
target_link_libraries(schedlab_yaml INTERFACE $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)

if(SCHEDLAB_TESTS)
  find_package(GTest REQUIRED)
endif()
