# shellcheck shell=bash
# Ruff and mypy. Needs toolchain.sh.

# python_tool NAME ARGUMENT...
python_tool() {
  local tools
  tools=$cache/python-tools-$(digest <ci/python-tools.yml)
  install_once "$tools" create_environment ci/python-tools.yml
  "$tools/bin/$1" "${@:2}"
}

lint_python() {
  local typed
  python_tool ruff format --check
  python_tool ruff check
  mapfile -t typed < <(sources '*.py' ':!*_test.py')
  python_tool mypy --strict --cache-dir build/mypy "${typed[@]}"
}
