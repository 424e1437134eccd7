# shellcheck shell=bash
# Installs the pinned toolchain into the cache, and puts it first on PATH.

source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
source ci/lib/library_source.sh

micromamba_release=2.9.0-0
jobs=${SCHEDLAB_JOBS:-$(nproc)}

fetch_micromamba() {
  local dir=$1
  local url=https://github.com/mamba-org/micromamba-releases/releases/download/$micromamba_release/micromamba-linux-64
  say "Downloading micromamba $micromamba_release"
  mkdir "$dir"
  if ! { download "$url" "$dir/micromamba" && download "$url.sha256" "$dir/sha256" &&
    has_checksum "$dir/micromamba" "$(head -c 64 "$dir/sha256")"; }; then
    die "micromamba is not on PATH, and no intact copy could be downloaded from" "$url" \
      "Install it another way (https://mamba.readthedocs.io), put it on PATH, and run this again." \
      "The command alone also builds without it: see \"Plain CMake\" in docs/building.md."
  fi
  chmod +x "$dir/micromamba"
}

# create_environment FILE DIR
create_environment() {
  [[ $(uname -sm) == "Linux x86_64" ]] ||
    die "the pinned toolchain is for Linux on x86-64." "Elsewhere, see \"Plain CMake\" in docs/building.md."
  local micromamba=micromamba
  if ! have micromamba; then
    install_once "$cache/micromamba-$micromamba_release" fetch_micromamba
    micromamba=$cache/micromamba-$micromamba_release/micromamba
  fi
  say "Installing $1 into $2. This is done once, and takes up to a few minutes."
  if ! "$micromamba" create --yes --root-prefix "$cache/mamba" --prefix "$2" --file "$1" &>"$2.log"; then
    tail -n 12 "$2.log" >&2
    die "micromamba could not install $1. Its whole output is in $2.log." \
      "It needs to reach conda-forge, glibc 2.34 or newer, and 6 GB free in $cache." \
      "Set SCHEDLAB_CACHE to use another folder. It is safe to run this again."
  fi
}

# environment ci/NAME.yml: installs it, and prints its folder.
environment() {
  local dir
  dir=$cache/$(basename "$1" .yml)-$(digest <"$1")
  install_once "$dir" create_environment "$1"
  echo "$dir"
}

# conda_tool ci/NAME.yml PROGRAM ARGUMENT...
conda_tool() {
  local dir
  dir=$(environment "$1")
  "$dir/bin/$2" "${@:3}"
}

toolchain=$cache/toolchain-$(digest <environment.yml)
install_once "$toolchain" create_environment environment.yml
export PATH=$toolchain/bin:$PATH

library_source SCHEDLAB_RE2_SOURCE re2-2022-06-01 fetch_re2
library_source SCHEDLAB_CSV_SOURCE libcsv-3.0.3 fetch_libcsv
library_source SCHEDLAB_MIMALLOC_SOURCE mimalloc-2.0.9 fetch_mimalloc

# With paths relative to the clone, one clone's objects serve another.
export CCACHE_DIR=$cache/ccache CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1 CCACHE_DEPEND=1 CCACHE_MAXSIZE=4G
export CCACHE_PREFIX=$root/ci/precompile

# configure DIR OPTION...: starts afresh if DIR was made with other options or tools. Otherwise Ninja
# runs CMake when it has to.
configure() {
  local dir=$1 stamp="$root $toolchain $*"
  shift
  [[ -e $dir/.configured && $(<"$dir/.configured") == "$stamp" && -e $dir/CMakeCache.txt ]] && return
  cmake --fresh -S . -B "$dir" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Release -DSCHEDLAB_WERROR=ON "$@"
  echo "$stamp" >"$dir/.configured"
}

# configure_clang DIR [OPTION...]
configure_clang() {
  local command_libraries
  command_libraries=$(environment ci/command.yml)
  configure "$1" -DCMAKE_CXX_COMPILER="$toolchain/bin/clang++" -DCMAKE_CXX_COMPILER_LAUNCHER=ccache \
    -DCMAKE_PREFIX_PATH="$toolchain" -DCMAKE_LINKER_TYPE=LLD -DSCHEDLAB_HTTPLIB="$command_libraries/include" "${@:2}"
}

configure_native() {
  local command_libraries
  command_libraries=$(environment ci/command.yml)
  configure_clang build -DSCHEDLAB_STANDALONE=ON -DSCHEDLAB_YAML_CPP_ARCHIVE="$command_libraries/lib/libyaml-cpp.a"
}

# first_run FILE MINUTES WHAT: says what to expect, unless an earlier run has left FILE.
first_run() {
  [[ -e $1 ]] || say "This first run $3. With an empty compiler cache that takes about $2 minutes on two cores."
}

# build DIR [TARGET...]
build() { ninja -C "$1" -j "$jobs" "${@:2}"; }
