# shellcheck shell=bash
# The builds with sanitizers. Needs toolchain.sh.

export UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1:suppressions=$root/conformance/fuzz/wraps.supp

# configure_checked DIR [OPTION...]
configure_checked() {
  local command_libraries
  command_libraries=$(environment ci/command.yml)
  configure "$1" -DCMAKE_CXX_COMPILER="$toolchain/bin/clang++" -DCMAKE_CXX_COMPILER_LAUNCHER=ccache \
    -DCMAKE_PREFIX_PATH="$toolchain" -DCMAKE_LINKER_TYPE=LLD -DSCHEDLAB_HTTPLIB="$command_libraries/include" "${@:2}"
}

# build_sanitized TARGET...: with AddressSanitizer and UBSan, in build-sanitize.
build_sanitized() {
  configure_checked build-sanitize -DSCHEDLAB_SANITIZE=ON -DCMAKE_CXX_FLAGS_RELEASE=-O1
  build build-sanitize "$@"
}

# The command with ThreadSanitizer, in build-threads.
build_for_threads() {
  configure_checked build-threads -DSCHEDLAB_TESTS=OFF -DCMAKE_CXX_FLAGS_RELEASE="-O0 -gline-tables-only -fsanitize=thread"
  build build-threads schedlab
}
