# conda-forge's Emscripten holds Binaryen at 117, which cannot link its output at -O2 or above.
# One environment cannot have two versions, so the newer one gets its own.
channels:
  - conda-forge
dependencies:
  - binaryen=121
