# Measures peak memory. A program started straight from Python is charged with Python's own.
channels:
  - conda-forge
dependencies:
  - time=1.10
