# shellcheck shell=bash
# Sets up Emscripten, and what the WebAssembly module is built from.

source "$(dirname "${BASH_SOURCE[0]}")/toolchain.sh"

binaryen=$(environment ci/binaryen.yml)
export EM_BINARYEN_ROOT=$binaryen EM_CACHE=$toolchain/var/emscripten EM_COMPILER_WRAPPER=ccache

library_source SCHEDLAB_YAML_CPP_SOURCE yaml-cpp-0.8.0 fetch_yaml_cpp

configure_wasm() {
  configure build/wasm -DSCHEDLAB_TESTS=OFF \
    --toolchain "$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake" \
    -DSCHEDLAB_HEADERS="$toolchain/include" -DSCHEDLAB_YAML_CPP_SOURCE="$SCHEDLAB_YAML_CPP_SOURCE"
}
