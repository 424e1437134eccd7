# clang-tidy 22 skips system headers, which makes it three times as fast as the toolchain's 21.
# Emscripten holds the toolchain at LLVM 21, so this gets its own environment. Its compiler only precompiles headers.
channels:
  - conda-forge
dependencies:
  - clang-22=22.1.0
  - clang-tools=22.1.0
