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

inline bool IsOneByOne(const ForEach& for_each) {
  const auto* function = for_each.target<decltype(&OneByOne)>();
  return function != nullptr && *function == OneByOne;
}

// What a caller lends for work that can be shared out. No result depends on it.
struct Threads {
  size_t count = 1;  // How many calls `for_each` makes at once, at most.
  ForEach for_each = OneByOne;
};

}  // namespace schedlab
