# One static library for each folder. Each links only the one before it, and ci/layers.py holds its includes to that.
set(layers document api config admission cluster framework plugins scheduler kubelet controllers simulation
           analysis report)
# The tests of these folders need nothing below them. The others run scenarios through the whole library.
set(self_contained document api config admission)

set(above schedlab_fmt)
foreach(layer IN LISTS layers)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cc)
  list(FILTER sources EXCLUDE REGEX "_test\\.cc$")
  add_library(schedlab_${layer} STATIC ${sources})
  target_include_directories(schedlab_${layer} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
  target_compile_features(schedlab_${layer} PUBLIC cxx_std_20)
  target_link_libraries(schedlab_${layer} PUBLIC ${above})
  set(above schedlab_${layer})
endforeach()
target_link_libraries(schedlab_document PRIVATE schedlab_rapidjson schedlab_yaml)
target_link_libraries(schedlab_scheduler PRIVATE schedlab_rapidjson)
target_link_libraries(schedlab_report PRIVATE schedlab_rapidjson)

# The entry points, and the answers, which make runs as any user of the library would.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS answers/*.cc)
list(FILTER sources EXCLUDE REGEX "_test\\.cc$")
add_library(schedlab_core STATIC schedlab.cc ${sources})
target_link_libraries(schedlab_core PUBLIC ${above} PRIVATE schedlab_rapidjson)
# The page must load fast, so only what every pod passes through is compiled for speed. Nor is there code to free memory
# as an exception passes, but in the YAML reader: the only other exception is the one that says that memory has run out.
if(EMSCRIPTEN)
  function(compile_with options)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
    set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "${options}")
  endfunction()
  compile_with("-Os;-fignore-exceptions" *.cc)
  compile_with("-O2;-fignore-exceptions" document/*.cc cluster/*.cc framework/*.cc scheduler/*.cc api/meta.cc api/names.cc
               api/pod.cc api/quantity.cc plugins/node_resources/*.cc plugins/filtering.cc plugins/scoring.cc
               plugins/default_preemption/*.cc plugins/taint_toleration.cc report/json.cc report/summarize.cc
               api/manifest.cc api/node.cc api/resources.cc admission/api_server.cc simulation/simulation.cc
               simulation/kubelets.cc kubelet/predicates.cc)
  compile_with("-Oz;-fignore-exceptions" config/*.cc analysis/*.cc answers/*.cc document/mistakes.cc document/outline.cc
               plugins/legacy/*.cc plugins/stand_in/*.cc scheduler/extenders/*.cc simulation/steps/*.cc)
  compile_with("-Os;-fignore-exceptions" analysis/lints/*.cc answers/overview/cluster.cc)
  compile_with("-O3;-fignore-exceptions;-mllvm;-inline-threshold=600" document/json_reader.cc document/field.cc
               document/tree.cc framework/run_filter.cc)
  # A WebAssembly vector holds only two scores.
  compile_with("-O2;-fignore-exceptions;-mllvm;-force-vector-interleave=4" cluster/columns.cc framework/scores.cc)
  compile_with(-Os document/yaml_reader.cc)
endif()
add_library(schedlab::schedlab ALIAS schedlab_core)

if(SCHEDLAB_TESTS)
  foreach(layer IN LISTS layers ITEMS answers)
    file(GLOB_RECURSE tests CONFIGURE_DEPENDS ${layer}/*_test.cc)
    if(NOT tests)
      continue()
    endif()
    add_executable(${layer}_test ${tests})
    target_compile_options(${layer}_test PRIVATE -O0)
    target_link_libraries(${layer}_test PRIVATE GTest::gmock GTest::gtest_main)
    if(layer IN_LIST self_contained)
      target_link_libraries(${layer}_test PRIVATE schedlab_${layer})
    else()
      target_link_libraries(${layer}_test PRIVATE schedlab_core)
    endif()
    gtest_discover_tests(${layer}_test DISCOVERY_MODE PRE_TEST)
  endforeach()
endif()
