name: Cache
description: Keeps compiled objects and clang-tidy's passes from one run to the next.
runs:
  using: composite
  steps:
    - uses: actions/cache@v4
      with:
        path: |
          ~/.cache/schedlab/ccache
          ~/.cache/schedlab/tidy
        key: ${{ hashFiles('environment.yml') }}-${{ github.workflow }}-${{ github.sha }}
        restore-keys: |
          ${{ hashFiles('environment.yml') }}-${{ github.workflow }}-
          ${{ hashFiles('environment.yml') }}-
