# shellcheck shell=bash
# The two npm packages, wasm/ and web/, and the browser that tests the second.

source "$(dirname "${BASH_SOURCE[0]}")/emscripten.sh"

# in_package DIR SCRIPT [ARGUMENT...]: runs a script of DIR/package.json, after installing its lock file.
in_package() {
  local mark
  mark=$1/node_modules/.installed-$(digest <"$1/package-lock.json")
  if [[ ! -e $mark ]]; then
    say "Installing the npm packages of $1/"
    npm --prefix "$1" ci --prefer-offline --no-audit --no-fund --loglevel=error
    touch "$mark"
  fi
  npm --prefix "$1" run --silent "$2" -- "${@:3}"
}

build_playground() {
  say "Building the WebAssembly module"
  configure_wasm
  build build/wasm schedlab_wasm
  in_package wasm build
  say "Building the playground"
  in_package web build
}

# Sets SCHEDLAB_CHROMIUM, or else installs Playwright's own Chromium.
find_or_install_chromium() {
  local name
  for name in "${SCHEDLAB_CHROMIUM:-}" chromium google-chrome chromium-browser; do
    if [[ -n $name ]] && have "$name"; then
      SCHEDLAB_CHROMIUM=$(command -v "$name")
      export SCHEDLAB_CHROMIUM
      return
    fi
    [[ -z ${SCHEDLAB_CHROMIUM:-} ]] || die "SCHEDLAB_CHROMIUM is $SCHEDLAB_CHROMIUM, which is not a program."
  done

  say "Installing Chromium"
  if ((EUID == 0)) && grep -qsx ID=debian /etc/os-release && apt-get update -qq &&
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends chromium; then
    export SCHEDLAB_CHROMIUM=/usr/bin/chromium
    return
  fi
  export PLAYWRIGHT_BROWSERS_PATH=$cache/playwright
  web/node_modules/.bin/playwright install --only-shell chromium ||
    die "Chromium could not be installed." \
      "Install it with your system's packages, or name a Chromium or Chrome in SCHEDLAB_CHROMIUM."
}
