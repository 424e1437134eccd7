# The pinned toolchain. ci/lib/toolchain.sh installs it with micromamba.
channels:
  - conda-forge
dependencies:
  - benchmark=1.9.5
  - ccache=4.14
  - clang-format=21.1.8
  - clang-tools=21.1.8
  - clangxx=21.1.8
  - cli11=2.7.2
  - cmake=4.4.4
  - emscripten=4.0.9
  - fmt=12.2.0
  - gtest=1.18.0
  - jq=1.8.1
  - libcurl=8.23.0
  - libgcc=16.2.0
  - libgcc-devel_linux-64=16.2.0
  - libstdcxx=16.2.0
  - libstdcxx-devel_linux-64=16.2.0
  - lld=21.1.8
  - ninja=1.13.2
  - nodejs=24.16.0
  - python=3.13.16
  - rapidjson=1.1.0.post20250205
  - shellcheck=0.11.0
  - sysroot_linux-64=2.34
  - yaml-cpp=0.8.0
