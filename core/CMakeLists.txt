# One static library for each folder. Each links only the one before it, and ci/layers.py holds its includes to that.
# schedlab.cc has the entry points; the folders after it make runs as any user of the library would.
set(layers document api config apiserver cluster framework plugins scheduler kubelet controllers legacy simulation
           explain lint result schedlab answers share)
# Little of a run is spent in the first of these, and next to nothing in the second.
set(warm legacy simulation lint)
set(cold config explain schedlab answers share)

set(above schedlab_fmt)
foreach(layer IN LISTS layers)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cc)
  list(FILTER sources EXCLUDE REGEX "_test\\.cc$")
  if(layer STREQUAL schedlab)
    set(sources schedlab.cc)
  endif()
  set(library schedlab_${layer})
  add_library(${library} STATIC ${sources})
  compile_as_one(${library})
  target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
  target_compile_features(${library} PUBLIC cxx_std_20)
  target_link_libraries(${library} PUBLIC ${above} PRIVATE schedlab_rapidjson)
  if(layer IN_LIST warm)
    compile_for_size(${library} -Os)
  elseif(layer IN_LIST cold)
    compile_for_size(${library} -Oz)
  endif()
  # yaml-cpp throws. The only other exception says that memory has run out, after which the module is not used again.
  if(EMSCRIPTEN AND NOT layer STREQUAL document)
    target_compile_options(${library} PRIVATE -fignore-exceptions)
  endif()
  set(above ${library})
  set_property(GLOBAL APPEND PROPERTY SCHEDLAB_LIBRARIES ${library})
endforeach()
target_link_libraries(schedlab_document PRIVATE schedlab_yaml)
if(EMSCRIPTEN)
  # A WebAssembly vector holds only two scores.
  target_compile_options(schedlab_cluster PRIVATE "SHELL:-mllvm -force-vector-interleave=4")
  target_compile_options(schedlab_framework PRIVATE "SHELL:-mllvm -force-vector-interleave=4")
endif()

add_library(schedlab_core INTERFACE)
target_link_libraries(schedlab_core INTERFACE ${above})
add_library(schedlab::schedlab ALIAS schedlab_core)

if(SCHEDLAB_TESTS)
  foreach(layer IN LISTS layers)
    add_unit_tests(${layer}_test schedlab_core ${layer})
  endforeach()
endif()
