name: Release

on:
  push:
    tags: ["v*.*.*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Check that the tag is the project's version, under which the action looks for the archive
        run: grep -F "project(schedlab VERSION ${GITHUB_REF_NAME#v} " CMakeLists.txt
      - uses: ./.github/actions/cache
      - run: ci/test
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes build/packages/*
        env:
          GH_TOKEN: ${{ github.token }}
