# shellcheck shell=bash
# Needs emscripten.sh, the native build, and a configured WebAssembly build.

# Runs every fixture in both builds, and compares all that the runs give.
compare_fixtures_in_wasm() {
  local folders=(fixtures/upstream fixtures/recorded fixtures/written fixtures/releases)
  say "Running the fixtures in WebAssembly"
  build build/wasm schedlab_fixtures
  build/bin/schedlab_fixtures results "${folders[@]}" >build/fixture-results.txt
  node build/wasm/bin/schedlab_fixtures.js results "${folders[@]}" >build/wasm/fixture-results.txt
  diff build/fixture-results.txt build/wasm/fixture-results.txt ||
    die "these results differ between the native build (<) and WebAssembly (>)."
  say "$(wc -l <build/fixture-results.txt) cases give the same bytes in both builds"
}
