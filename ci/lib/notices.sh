# shellcheck shell=bash
# Prints the licences of what ships, from the very packages that it is built of. Needs toolchain.sh.

# notice TITLE FILE...
notice() {
  local file
  (($# > 1)) || die "no licence was found for $1."
  printf '\n======== %s ========\n' "$1"
  for file in "${@:2}"; do
    [[ -s $file ]] || die "the licence of $1 is not at $file." "If that is in $cache, delete all of it."
    echo && cat "$file"
  done
}

# conda_notices ENVIRONMENT PACKAGE...
conda_notices() {
  local package record
  for package in "${@:2}"; do
    record=$(echo "$1/conda-meta/$package"-[0-9]*.json)
    notice "$(jq -r '"\(.name | rtrimstr("-static")) \(.version)"' "$record")" \
      "$(jq -r .extracted_package_dir "$record")"/info/licenses/*
  done
}

source_notices() {
  notice "libcsv 3.0.3, unchanged; docs/building.md tells how to build with another" "$SCHEDLAB_CSV_SOURCE/COPYING.LESSER"
  notice "re2 2022-06-01" "$SCHEDLAB_RE2_SOURCE/LICENSE"
  echo && sed '/\*\//q' "$SCHEDLAB_RE2_SOURCE/util/rune.cc" # Its UTF-8 routines have a notice of their own.
}

command_notices() {
  local libraries
  libraries=$(environment ci/command.yml)
  echo "The schedlab command contains this software of others."
  conda_notices "$toolchain" fmt rapidjson cli11 zlib
  conda_notices "$libraries" yaml-cpp-static cpp-httplib
  notice "mimalloc 2.0.9" "$SCHEDLAB_MIMALLOC_SOURCE/LICENSE"
  source_notices
  notice "libstdc++ and libgcc, under GPL 3 with this exception" \
    "$toolchain/share/licenses/libstdc++/RUNTIME.LIBRARY.EXCEPTION"
}

module_notices() {
  local system
  system=$(em-config EMSCRIPTEN_ROOT)/system/lib
  echo "schedlab's WebAssembly module contains this software of others."
  conda_notices "$toolchain" fmt rapidjson yaml-cpp emscripten
  source_notices
  notice musl "$system/libc/musl/COPYRIGHT"
  notice libc++ "$system/libcxx/LICENSE.TXT"
  notice libc++abi "$system/libcxxabi/LICENSE.TXT"
  notice libunwind "$system/libunwind/LICENSE.TXT"
  notice compiler-rt "$system/compiler-rt/LICENSE.TXT"
}

page_notices() {
  local packages folder version licences
  cat wasm/dist/NOTICES.txt
  printf '\nThe page is made with these npm packages.\n'
  # Vite puts some lines of its own, and of Rolldown's, into the bundle.
  packages=$(jq -r '.packages | to_entries[]
    | select(.key | startswith("node_modules/"))
    | select((.value.dev or .value.link | not) or (.key | test("/(vite|rolldown)$")))
    | "\(.key) \(.value.version)"' web/package-lock.json)
  while read -r folder version; do
    mapfile -t licences < <(find "web/$folder" -maxdepth 1 -type f -iregex '.*/\(licen[cs]e\|notice\)[^/]*' | sort)
    notice "${folder##*node_modules/} $version" "${licences[@]}"
  done <<<"$packages"
}
