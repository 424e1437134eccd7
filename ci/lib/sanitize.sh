# shellcheck shell=bash
# The build with AddressSanitizer and UBSan, in build-sanitize. Needs toolchain.sh.

export UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1:suppressions=$root/conformance/fuzz/wraps.supp

# build_sanitized TARGET...
build_sanitized() {
  local command_libraries
  command_libraries=$(environment ci/command.yml)
  configure build-sanitize -DCMAKE_CXX_COMPILER="$toolchain/bin/clang++" -DCMAKE_CXX_COMPILER_LAUNCHER=ccache \
    -DCMAKE_PREFIX_PATH="$toolchain" -DCMAKE_LINKER_TYPE=LLD -DSCHEDLAB_HTTPLIB="$command_libraries/include" \
    -DSCHEDLAB_SANITIZE=ON -DCMAKE_CXX_FLAGS_RELEASE=-O1
  build build-sanitize "$@"
}
