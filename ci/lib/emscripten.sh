# shellcheck shell=bash
# Sets up Emscripten, and what the WebAssembly module is built from.

source "$(dirname "${BASH_SOURCE[0]}")/toolchain.sh"

yaml_cpp_release=https://github.com/jbeder/yaml-cpp/archive/refs/tags/0.8.0.tar.gz
yaml_cpp_release_sha256=fbe74bbdcee21d656715688706da3c8becfd946d92cd44705cc6098bb23b3a16
yaml_cpp_debian=pool/main/y/yaml-cpp/yaml-cpp_0.8.0+dfsg.orig.tar.xz
yaml_cpp_debian_sha256=32c85a5f36633a9005b20261b35fccb0d8ec69e9ef16c67de7d5d007944e3709

# The machine's own mirror comes first, since it is reachable on networks where GitHub is not.
download_yaml_cpp() {
  local archive=$1 mirror
  if have apt-get; then
    # shellcheck disable=SC2016 # $(REPO_URI) is for apt.
    for mirror in $(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep '/debian/$' | sort -u); do
      /usr/lib/apt/apt-helper -qq -o APT::Sandbox::User="$(id -un)" download-file \
        "$mirror$yaml_cpp_debian" "$archive" "SHA256:$yaml_cpp_debian_sha256" && return
    done
  fi
  download "$yaml_cpp_release" "$archive" && has_checksum "$archive" "$yaml_cpp_release_sha256"
}

fetch_yaml_cpp() {
  local dir=$1
  say "Downloading the source of yaml-cpp"
  mkdir "$dir"
  download_yaml_cpp "$dir/archive" ||
    die "no intact copy of yaml-cpp's source could be downloaded from a Debian mirror or from" \
      "$yaml_cpp_release" "Unpack it yourself, and name its folder in SCHEDLAB_YAML_CPP_SOURCE."
  (cd "$dir" && cmake -E tar xf archive && rm archive)
  mv "$dir"/* "$dir/source" # The two archives name their top folder differently.
}

binaryen=$(environment ci/binaryen.yml)
export EM_BINARYEN_ROOT=$binaryen EM_CACHE=$toolchain/var/emscripten EM_COMPILER_WRAPPER=ccache

if [[ -z ${SCHEDLAB_YAML_CPP_SOURCE:-} ]]; then
  install_once "$cache/yaml-cpp-0.8.0" fetch_yaml_cpp
  SCHEDLAB_YAML_CPP_SOURCE=$cache/yaml-cpp-0.8.0/source
fi

configure_wasm() {
  configure build/wasm -DSCHEDLAB_TESTS=OFF \
    --toolchain "$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake" \
    -DSCHEDLAB_HEADERS="$toolchain/include" -DSCHEDLAB_YAML_CPP_SOURCE="$SCHEDLAB_YAML_CPP_SOURCE"
}
