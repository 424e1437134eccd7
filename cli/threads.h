#pragma once

#include <cstddef>
#include <functional>

namespace schedlab::cli {

// A ForEach that takes as many threads as there are processors to spare. It throws what `work` first threw.
void OnThreads(size_t count, const std::function<void(size_t)>& work);

}  // namespace schedlab::cli
