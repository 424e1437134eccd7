# shellcheck shell=bash
# Needs the native command, and the one for Node.

# Runs every fixture in both, and compares all that the runs give.
compare_fixtures_in_wasm() {
  say "Running the fixtures in WebAssembly"
  build/bin/schedlab fixtures -o results >build/fixture-results.txt
  node wasm/bin/schedlab.cjs fixtures -o results >build/wasm/fixture-results.txt
  diff build/fixture-results.txt build/wasm/fixture-results.txt ||
    die "these results differ between the native build (<) and WebAssembly (>)."
  say "$(wc -l <build/fixture-results.txt) cases give the same bytes in both builds"
}
