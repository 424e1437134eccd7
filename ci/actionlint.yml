channels:
  - conda-forge
dependencies:
  - actionlint=1.7.12
