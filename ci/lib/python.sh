# shellcheck shell=bash
# Ruff and mypy. Needs toolchain.sh.

# python_tool NAME ARGUMENT...
python_tool() { conda_tool ci/python-tools.yml "$@"; }

lint_python() {
  local typed
  python_tool ruff format --check
  python_tool ruff check
  mapfile -t typed < <(sources '*.py' ':!*_test.py')
  python_tool mypy --strict --cache-dir build/mypy "${typed[@]}"
}
