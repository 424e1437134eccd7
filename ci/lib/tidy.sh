# shellcheck shell=bash
# Runs clang-tidy, and remembers each pass under a hash of all that could change it: the toolchain, the
# configuration, the flags, and the text of the file and of every header of ours that it includes.
# Needs emscripten.sh.

tidy_tools=$cache/clang-tidy-$(digest <ci/clang-tidy.yml)
tidy_dir=build/tidy
tidy_passes=$cache/tidy

# One compilation database for both builds. em++ is a script, so its entries get the flags it would add.
# clang-tidy comes without a compiler's built-in headers, so it is given the toolchain's.
write_tidy_database() {
  local emxx
  configure_native
  configure_wasm
  build build --quiet build.ninja # Picks up new files.
  build build/wasm --quiet build.ninja
  emxx="$toolchain/bin/clang++ $(EM_COMPILER_WRAPPER='' em++ --cflags -fwasm-exceptions)"
  mkdir -p "$tidy_dir"
  jq --slurp --arg wasm "$root/wasm/" --arg emxx "$emxx" --arg builtin "$(clang++ -print-resource-dir)" '
    .[0] + (.[1] | map(select(.file | startswith($wasm)) | .command |= sub("^\\S+"; $emxx)))
    | map(.command += " -resource-dir=" + $builtin)
  ' build/compile_commands.json build/wasm/compile_commands.json >"$tidy_dir/compile_commands.json"
}

# Prints a line for each file that is compiled: its path, its flags as one word, and the files it reads.
# Paths are relative, so that a pass in one clone counts in another.
list_tidy_inputs() {
  clang-scan-deps -compilation-database "$tidy_dir/compile_commands.json" -format experimental-full |
    jq --raw-output --arg root "$root/" '
      ."translation-units"[].commands[0]
      | [."input-file", (."command-line" | join(" ") | split($root) | join("") | @base64),
         (."file-deps" | map(select(startswith($root))) | unique[])]
      | map(ltrimstr($root)) | join(" ")'
}

# Prints the path of a precompiled header for a file of the native build, if there is one. Only the compiler
# of clang-tidy's own version can make it.
tidy_header() {
  local command
  [[ $1 != wasm/* ]] || return 0
  mapfile -t command < <(jq --raw-output --arg file "$root/$1" \
    'first(.[] | select(.file == $file)).command' "$tidy_dir/compile_commands.json" | xargs printf '%s\n')
  cd "$tidy_dir" && "$root/ci/precompile" --only "$tidy_tools/bin/clang++-22" -ccc-install-dir "$toolchain/bin" \
    --config="$toolchain/bin/x86_64-conda-linux-gnu-clang++.cfg" "${command[@]:1}"
}

# tidy_one FILE KEY
tidy_one() {
  local header output
  header=$(tidy_header "$1")
  if output=$("$tidy_tools/bin/clang-tidy" --quiet -p "$tidy_dir" \
    ${header:+--extra-arg=-include-pch "--extra-arg=$header"} "$1" 2>&1); then
    touch "$tidy_passes/$2"
  else
    grep -v 'warnings\? generated\.$' <<<"$output"
    return 1
  fi
}

# tidy FILE...: headers are checked through the files that include them.
tidy() {
  local setup inputs file flags reads key stale=()
  local -A key_of
  write_tidy_database
  setup=$(basename "$toolchain" && sources '*.clang-tidy' ci/clang-tidy.yml ci/lib/tidy.sh | xargs sha256sum)
  inputs=$(list_tidy_inputs) || die "the headers of the files above could not be listed."
  while read -r file flags reads; do
    key_of[$file]=$({ echo "$setup $flags" && xargs sha256sum <<<"$reads"; } | digest)
  done <<<"$inputs"

  for file; do
    [[ $file == *.cc ]] || continue
    key=${key_of[$file]:-}
    [[ -n $key ]] || die "no CMake target compiles $file, so clang-tidy cannot check it."
    [[ -e $tidy_passes/$key ]] || stale+=("$file" "$key")
  done
  say "clang-tidy: $((${#stale[@]} / 2)) files have changed since they last passed"
  ((${#stale[@]})) || return 0

  install_once "$tidy_tools" create_environment ci/clang-tidy.yml
  mkdir -p "$tidy_passes"
  export root toolchain tidy_tools tidy_dir tidy_passes
  export -f tidy_one tidy_header
  printf '%s\n' "${stale[@]}" | xargs -n 2 -P "$jobs" bash -c 'tidy_one "$@"' tidy
}
