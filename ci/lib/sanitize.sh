# shellcheck shell=bash
# The builds with sanitizers. Needs toolchain.sh.

export UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1:suppressions=$root/conformance/fuzz/wraps.supp

# build_sanitized TARGET...: with AddressSanitizer and UBSan, in build-sanitize.
build_sanitized() {
  configure_clang build-sanitize -DSCHEDLAB_SANITIZE=ON -DCMAKE_CXX_FLAGS_RELEASE=-O1
  build build-sanitize "$@"
}

# The command with ThreadSanitizer, in build-threads.
build_for_threads() {
  configure_clang build-threads -DSCHEDLAB_TESTS=OFF -DCMAKE_CXX_FLAGS_RELEASE="-O0 -gline-tables-only -fsanitize=thread"
  build build-threads schedlab
}
