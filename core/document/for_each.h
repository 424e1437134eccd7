#pragma once

#include <cstddef>
#include <functional>

namespace schedlab {

// Calls `work` with each number below `count`, in any order and on any threads, and returns when all calls
// have. `work` may call it again.
using ForEach = std::function<void(size_t count, const std::function<void(size_t)>& work)>;

// Hears that so many more bytes of YAML have been parsed, on any thread of a ForEach. It may be empty.
using OnYamlRead = std::function<void(size_t bytes)>;

// The ForEach that needs no thread.
inline void OneByOne(size_t count, const std::function<void(size_t)>& work) {
  for (size_t i = 0; i < count; ++i) work(i);
}

}  // namespace schedlab
