#pragma once

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace schedlab::store {

// What `shared` points to, copied first if another points to it too.
template <typename T>
T& Own(std::shared_ptr<T>& shared) {
  if (shared.use_count() > 1) shared = std::make_shared<T>(*shared);
  return *shared;
}

// A list in pages, which copies share until they write.
template <typename T>
class Pages {
 public:
  size_t size() const { return size_; }
  // Those before this have been cut off.
  size_t first() const { return first_page_ * kPageSize; }
  const T& operator[](size_t index) const { return (*pages_[index / kPageSize])[index % kPageSize]; }
  T& Edit(size_t index) { return Own(pages_[index / kPageSize])[index % kPageSize]; }

  void Add(T value) {
    if (size_++ % kPageSize == 0) {
      pages_.push_back(std::make_shared<std::vector<T>>());
      if (pages_.size() > 1) pages_.back()->reserve(kPageSize);
    }
    Own(pages_.back()).push_back(std::move(value));
  }

  // Frees the whole pages before `index`.
  void CutBefore(size_t index) {
    for (; first_page_ < index / kPageSize; ++first_page_) pages_[first_page_].reset();
  }

 private:
  static constexpr size_t kPageSize = 128;

  std::vector<std::shared_ptr<std::vector<T>>> pages_;
  size_t size_ = 0;
  size_t first_page_ = 0;
};

}  // namespace schedlab::store
