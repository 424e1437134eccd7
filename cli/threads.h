#pragma once

#include <cstddef>
#include <functional>

#include "document/for_each.h"

namespace schedlab::cli {

// The processors that this process may use.
size_t ThreadCount();

// A ForEach over that many threads. It throws what `work` first threw.
void OnThreads(size_t count, const std::function<void(size_t)>& work);

inline Threads AllThreads() { return ThreadCount() > 1 ? Threads{ThreadCount(), OnThreads} : Threads(); }

}  // namespace schedlab::cli
