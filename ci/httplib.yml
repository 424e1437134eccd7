# The HTTP server of `schedlab serve`. It is one header, and needs nothing else of this environment.
channels:
  - conda-forge
dependencies:
  - cpp-httplib=0.43.2
