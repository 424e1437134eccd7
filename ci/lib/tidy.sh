# shellcheck shell=bash
# Runs clang-tidy through ci/tidy.py. Needs emscripten.sh.

# One compilation database for both builds. em++ is a script, so its entries get the flags it would add.
write_tidy_database() {
  local emxx
  configure_native
  configure_wasm
  build build --quiet build.ninja # Picks up new files.
  build build/wasm --quiet build.ninja
  emxx="$toolchain/bin/clang++ $(EM_COMPILER_WRAPPER='' em++ --cflags -fwasm-exceptions)"
  mkdir -p build/tidy
  jq --slurp --arg emxx "$emxx" '
    .[0] + (.[1] | map(select(.output | test("/schedlab_(wasm|system).dir/")) | .command |= sub("^\\S+"; $emxx)))
  ' build/compile_commands.json build/wasm/compile_commands.json >build/tidy/compile_commands.json
}

# tidy FILE...: headers are checked through the files that include them.
tidy() {
  local tools setup
  tools=$(environment ci/clang-tidy.yml)
  write_tidy_database
  setup=$(basename "$toolchain" && sha256sum .clang-tidy ci/clang-tidy.yml ci/tidy.py ci/lib/tidy.sh)
  # clang-tidy comes without a compiler's built-in headers, so it is given the toolchain's.
  python3 -B ci/tidy.py --database build/tidy/compile_commands.json --passes "$cache/tidy" --jobs "$jobs" \
    --clang-tidy "$tools/bin/clang-tidy" --setup "$setup" --resource-dir "$(clang++ -print-resource-dir)" "$@"
}
