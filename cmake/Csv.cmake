# Names libcsv schedlab_csv. It is compiled from SCHEDLAB_CSV_SOURCE, a variable of CMake or of the environment, which the
# commands in ci/ set. Without that it is the system's.

if(NOT SCHEDLAB_CSV_SOURCE)
  set(SCHEDLAB_CSV_SOURCE "$ENV{SCHEDLAB_CSV_SOURCE}" CACHE PATH "The unpacked source of libcsv 3.0.3" FORCE)
endif()

if(SCHEDLAB_CSV_SOURCE)
  add_library(schedlab_csv STATIC ${SCHEDLAB_CSV_SOURCE}/libcsv.c)
  # The C++ compiler takes C too, so that no build needs a second one.
  set_source_files_properties(${SCHEDLAB_CSV_SOURCE}/libcsv.c PROPERTIES LANGUAGE CXX COMPILE_OPTIONS "-xc;-std=c99;-w")
  target_include_directories(schedlab_csv SYSTEM PUBLIC $<BUILD_INTERFACE:${SCHEDLAB_CSV_SOURCE}>)
  target_compile_definitions(schedlab_csv PRIVATE NDEBUG)
elseif(EMSCRIPTEN OR SCHEDLAB_STANDALONE)
  message(FATAL_ERROR "Set SCHEDLAB_CSV_SOURCE, or build with ci/build or ci/play.")
else()
  find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
  find_library(CSV_LIBRARY csv REQUIRED)
  add_library(schedlab_csv INTERFACE)
  target_include_directories(schedlab_csv SYSTEM INTERFACE $<BUILD_INTERFACE:${CSV_INCLUDE_DIR}>)
  target_link_libraries(schedlab_csv INTERFACE ${CSV_LIBRARY})
endif()
