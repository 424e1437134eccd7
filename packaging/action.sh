#!/usr/bin/env bash
# The body of action.yml, which gives it the inputs as variables.
set -euo pipefail

fail() {
  echo "::error title=schedlab::$1"
  exit 2
}

# paths ARRAY TEXT: one on each line or, where there is only one line and it is no path, separated by spaces.
paths() {
  local lines
  lines=$(grep . <<<"$2") || true
  if [[ $lines == *$'\n'* || -e $lines ]]; then mapfile -t "$1" <<<"$lines"; else read -ra "${1?}" <<<"$lines"; fi
}

# Sets ARCHIVE to the release of this version, if there is one.
download_release() {
  local version name url status
  version=$(sed -n 's/^project(schedlab VERSION \([0-9.]*\).*/\1/p' "$GITHUB_ACTION_PATH/CMakeLists.txt")
  name=schedlab-$version-linux-x86_64.tar.gz
  url=$GITHUB_SERVER_URL/$REPOSITORY/releases/download/v$version/$name
  status=$(curl --silent --show-error --location --retry 3 --write-out '%{http_code}' \
    --output "$folder/$name" "$url") || fail "cannot download $url"
  [[ $status != 404 ]] || return 0
  [[ $status == 200 ]] || fail "cannot download $url: status $status"
  curl --fail --silent --show-error --location --retry 3 "$url.sha256" | (cd "$folder" && sha256sum --check --quiet) ||
    fail "$url does not have its checksum"
  ARCHIVE=$folder/$name
}

[[ $(uname -sm) == "Linux x86_64" ]] || fail "this action needs a Linux runner on x86-64"
inputs=() dumps=()
paths inputs "$FILES"
paths dumps "$BASELINE"
((${#inputs[@]})) || fail "the input 'files' is empty"

case ${ALLOW_UNKNOWN,,} in
  true) flags=(--allow-unknown) ;;
  false | '') flags=() ;;
  *) fail "the input 'allow-unknown' must be true or false" ;;
esac

folder=$(mktemp -d "$RUNNER_TEMP/schedlab.XXXXXX")
if [[ -z $ARCHIVE && -n $REPOSITORY ]]; then download_release; fi
if [[ -n $ARCHIVE ]]; then
  tar -xzf "$ARCHIVE" -C "$folder" --strip-components=1 || fail "cannot unpack $ARCHIVE"
  bin=$folder/bin
else
  echo "::notice title=schedlab::This version has no release, so it is built from source, which takes some minutes."
  "$GITHUB_ACTION_PATH/ci/build"
  bin=$GITHUB_ACTION_PATH/build/bin
fi
echo "$bin" >>"$GITHUB_PATH"

exec "$bin/schedlab" check -o github "${inputs[@]/#/--filename=}" "${dumps[@]/#/--baseline=}" \
  ${KUBERNETES:+"--kubernetes=$KUBERNETES"} ${NAMESPACE:+"--namespace=$NAMESPACE"} \
  ${PROVIDER:+"--provider=$PROVIDER"} ${APPLY:+"--apply=$APPLY"} "${flags[@]}" \
  ${SEEDS:+"--seeds=$SEEDS"} ${JUNIT:+"--junit=$JUNIT"}
