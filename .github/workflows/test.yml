name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/cache
      - run: ci/test
      - id: archive
        run: echo "path=$(echo build/packages/*.tar.gz)" >>"$GITHUB_OUTPUT"
      - name: Try the action on a real runner
        uses: ./
        with:
          archive: ${{ steps.archive.outputs.path }}
          files: examples/shop/nodes.yaml examples/shop/manifests
