# shellcheck shell=bash
# The two npm packages, wasm/ and web/, and the browsers that test the second.

source "$(dirname "${BASH_SOURCE[0]}")/emscripten.sh"
source ci/lib/notices.sh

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
  module_notices >wasm/dist/NOTICES.txt
  say "Building the playground"
  in_package web build
  page_notices >web/dist/NOTICES.txt
  cp LICENSE web/dist/LICENSE.txt
}

# Into wasm/bin, with the fixtures that it runs in wasm/share.
build_node_command() {
  say "Building the command for Node"
  configure_wasm
  build build/wasm schedlab
  rm -rf wasm/share
  mkdir -p wasm/share/schedlab/fixtures
  cp -r fixtures/{upstream,recorded,written,releases} wasm/share/schedlab/fixtures/
  { module_notices && conda_notices "$toolchain" cli11; } >wasm/bin/NOTICES.txt
}

# find_or_install_browser VARIABLE PLAYWRIGHT_NAME DEBIAN_PACKAGE [OTHER_PROGRAM...]: sets VARIABLE to the
# browser, or else installs Playwright's own build of it.
find_or_install_browser() {
  local variable=$1 browser=$2 package=$3 name
  if [[ -n ${!variable:-} ]]; then
    have "${!variable}" || die "$variable is ${!variable}, which is not a program."
  fi
  for name in "${!variable:-}" "${@:3}"; do
    if [[ -n $name ]] && have "$name"; then
      export "$variable=$(command -v "$name")"
      return
    fi
  done
  say "Installing $package"
  if ((EUID == 0)) && grep -qsx ID=debian /etc/os-release && apt-get update -qq &&
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$package"; then
    export "$variable=/usr/bin/$package"
    return
  fi
  export PLAYWRIGHT_BROWSERS_PATH=$cache/playwright
  web/node_modules/.bin/playwright install "$browser" ||
    die "$package could not be installed." "Install it with your system's packages, or name it in $variable."
}

find_or_install_browsers() {
  find_or_install_browser SCHEDLAB_CHROMIUM chromium-headless-shell chromium google-chrome chromium-browser
  find_or_install_browser SCHEDLAB_FIREFOX firefox firefox-esr firefox
}
