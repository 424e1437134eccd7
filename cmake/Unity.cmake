# Compiles a target's sources as one file. Most of a small file's cost is the headers and templates that it shares with
# its neighbours. So two files of a target cannot use one name for different things, even in an unnamed namespace.
# CMake's UNITY_BUILD would give the file other paths in a subproject, where the compiler's cache then has nothing.
function(compile_as_one target)
  if(NOT SCHEDLAB_UNITY)
    return()
  endif()
  get_target_property(sources ${target} SOURCES)
  set(text "")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(APPEND text "#include \"${source}\"\n")
  endforeach()
  set(unit ${CMAKE_BINARY_DIR}/schedlab-units/${target}.cc)
  file(CONFIGURE OUTPUT ${unit} CONTENT "${text}" @ONLY)
  set_target_properties(${target} PROPERTIES SOURCES ${unit})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
endfunction()

# Optimizes for size, which also compiles faster. LEVEL is -Os, or -Oz for code that takes no noticeable part of a run.
# The sanitizers' build compiles such code unoptimized, in little more than half the time.
function(compile_for_size target level)
  if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-O[23]")
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${level}>)
  elseif(SCHEDLAB_SANITIZE AND NOT target STREQUAL schedlab_share) # Its tests take most of the time there.
    target_compile_options(${target} PRIVATE -O0)
  endif()
endfunction()

# For tests and tools. Without optimization libstdc++ turns its assertions on, and so emits a slow std::string that
# the whole program would then use. The sanitizers' build has the assertions everywhere.
function(compile_unoptimized target)
  target_compile_options(${target} PRIVATE -O0)
  target_compile_definitions(${target} PRIVATE _GLIBCXX_NO_ASSERTIONS)
endfunction()

# Of the copies of an inline function, the linker keeps the first. So for a program that is less optimized than the core,
# the core goes before its own objects.
function(link_core_first target)
  if(CMAKE_SYSTEM_NAME STREQUAL Linux OR EMSCRIPTEN)
    get_property(libraries GLOBAL PROPERTY SCHEDLAB_LIBRARIES)
    list(TRANSFORM libraries REPLACE ".+" "$<TARGET_FILE:\\0>")
    target_link_options(${target} PRIVATE LINKER:--whole-archive ${libraries} LINKER:--no-whole-archive)
  endif()
endfunction()

# A program of all the *_test.cc files under some folders, each test a test of CTest's.
function(add_unit_tests target library)
  list(TRANSFORM ARGN APPEND /*_test.cc OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE tests CONFIGURE_DEPENDS ${patterns})
  if(NOT tests)
    return()
  endif()
  add_executable(${target} ${tests})
  compile_as_one(${target})
  compile_unoptimized(${target})
  target_link_libraries(${target} PRIVATE ${library} GTest::gmock GTest::gtest_main)
  link_core_first(${target})
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST)
endfunction()
