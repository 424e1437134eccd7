# To try the archive as a kubectl plugin.
channels:
  - conda-forge
dependencies:
  - kubernetes-client=1.34.3
