# What is linked into the command beside the toolchain's libraries. yaml-cpp-static cannot share an environment
# with yaml-cpp, and must have the same version.
channels:
  - conda-forge
dependencies:
  - cpp-httplib=0.43.2
  - yaml-cpp-static=0.8.0
