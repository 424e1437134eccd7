# shellcheck shell=bash
# What every command in ci/ starts with. Leaves the shell at the top of the repository.

set -euo pipefail
shopt -s inherit_errexit

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
cache=$(realpath -m "${SCHEDLAB_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/schedlab}")
export SCHEDLAB_CACHE=$cache
cd "$root"

say() { printf '==> %s\n' "$*" >&2; }

# Prints each argument as a line, and exits.
die() {
  printf 'error: %s\n' "$1" >&2
  shift
  for line; do printf '  %s\n' "$line" >&2; done
  exit 1
}

have() { command -v "$1" >/dev/null; }

# A short hash of standard input.
digest() { sha256sum | cut -c1-16; }

# has_checksum FILE SHA256
has_checksum() { [[ $(sha256sum <"$1") == "$2 "* ]]; }

# download URL FILE
download() {
  if have curl; then
    curl --fail --silent --show-error --location --connect-timeout 20 --retry 2 --output "$2" "$1"
  elif have wget; then
    wget --no-verbose --timeout 20 --tries 3 --output-document "$2" "$1"
  else
    echo "Neither curl nor wget is installed." >&2
    return 1
  fi
}

# install_once DIR COMMAND...: runs `COMMAND... DIR`, which must create DIR, unless that has succeeded before.
# A conda environment cannot be moved into place, so a mark written last tells a whole install from an
# interrupted one. The lock lets several clones share the cache.
install_once() {
  local dir=$1
  shift
  [[ -e $dir/.installed ]] && return
  mkdir -p "$(dirname "$dir")"
  (
    flock 9
    [[ -e $dir/.installed ]] && exit
    rm -rf "$dir"
    "$@" "$dir"
    touch "$dir/.installed"
  ) 9>"$dir.lock"
}

# sources PATTERN...: the files that match, committed or not, without the ignored and the deleted.
sources() {
  local file
  git ls-files --cached --others --exclude-standard -- "$@" | sort -u | while read -r file; do
    if [[ -f $file ]]; then echo "$file"; fi
  done
}

# cxx_sources [PATH...]
cxx_sources() { sources "$@" | grep -E '\.(cc|h)$'; }
