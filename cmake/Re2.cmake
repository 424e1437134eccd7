# Names RE2 schedlab_re2. It is compiled from SCHEDLAB_RE2_SOURCE, a variable of CMake or of the environment, which the
# commands in ci/ set. Without that it is the system's, of any version from 2022.

if(NOT SCHEDLAB_RE2_SOURCE)
  set(SCHEDLAB_RE2_SOURCE "$ENV{SCHEDLAB_RE2_SOURCE}" CACHE PATH "The unpacked source of RE2 2022-06-01" FORCE)
endif()

if(SCHEDLAB_RE2_SOURCE)
  set(re2_sources bitstate compile dfa nfa onepass parse perl_groups prog re2 regexp simplify stringpiece tostring
                  unicode_casefold unicode_groups ../util/rune ../util/strutil)
  list(TRANSFORM re2_sources REPLACE ".+" "${SCHEDLAB_RE2_SOURCE}/re2/\\0.cc")
  add_library(schedlab_re2 STATIC ${re2_sources})
  target_include_directories(schedlab_re2 SYSTEM PUBLIC $<BUILD_INTERFACE:${SCHEDLAB_RE2_SOURCE}>)
  target_compile_definitions(schedlab_re2 PRIVATE NDEBUG)
  # Emscripten refuses -fno-exceptions beside -fwasm-exceptions.
  target_compile_options(schedlab_re2 PRIVATE -Os -w $<IF:$<BOOL:${EMSCRIPTEN}>,-fignore-exceptions,-fno-exceptions>
                                              -ffunction-sections -fdata-sections)
  # Its messages name their source files, whose folder must not show in a release.
  target_compile_options(schedlab_re2 PRIVATE -fmacro-prefix-map=${SCHEDLAB_RE2_SOURCE}/=)
elseif(EMSCRIPTEN OR SCHEDLAB_STANDALONE)
  message(FATAL_ERROR "Set SCHEDLAB_RE2_SOURCE, or build with ci/build or ci/play.")
else()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(RE2 REQUIRED IMPORTED_TARGET GLOBAL re2)
  add_library(schedlab_re2 INTERFACE)
  target_link_libraries(schedlab_re2 INTERFACE PkgConfig::RE2)
endif()
