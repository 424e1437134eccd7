#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace schedlab::cel {

// Memory that is given back all at once. The first kilobyte needs no call to the heap.
class Arena {
 public:
  Arena() {}  // NOLINT(modernize-use-equals-default): that would clear the kilobyte.
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;

  template <typename T, typename... Arguments>
  T* Make(Arguments&&... arguments) {
    return new (Room<T>(1)) T(std::forward<Arguments>(arguments)...);
  }
  // Not initialized.
  template <typename T>
  T* Room(size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= kAlignment);
    return static_cast<T*>(Allocate(count * sizeof(T)));
  }
  std::string_view Copy(std::string_view text) {
    char* copy = Room<char>(text.size());
    std::ranges::copy(text, copy);
    return {copy, text.size()};
  }

  size_t used() const { return used_; }

 private:
  static constexpr size_t kAlignment = 16;
  struct alignas(kAlignment) Unit {
    std::byte bytes[kAlignment];
  };

  void* Allocate(size_t size) {
    const size_t units = (size + kAlignment - 1) / kAlignment;
    if (units > free_.size()) {
      const size_t block = std::max(units, std::min<size_t>(used_ / kAlignment, 65536));
      free_ = {blocks_.emplace_back(new Unit[block]).get(), block};
    }
    used_ += units * kAlignment;
    return std::exchange(free_, free_.subspan(units)).data();
  }

  Unit first_[64];
  std::span<Unit> free_ = first_;
  std::vector<std::unique_ptr<Unit[]>> blocks_;
  size_t used_ = 0;
};

}  // namespace schedlab::cel
