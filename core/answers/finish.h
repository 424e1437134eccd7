#pragma once

#include <cstddef>
#include <functional>

#include "schedlab.h"

namespace schedlab::answers {

// Run::Finish, for work that may be cancelled: `go_on` is asked after each slice. Returns false if it was.
inline bool Finish(Run& run, const std::function<bool(const Progress&)>& go_on) {
  constexpr size_t kAttemptsPerSlice = 256;
  for (Progress progress; !progress.done;) {
    progress = run.Advance(kAttemptsPerSlice);
    if (!go_on(progress)) return false;
  }
  return true;
}

}  // namespace schedlab::answers
