#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace schedlab::store {

// What `shared` points to, copied first if another points to it too.
template <typename T>
T& Own(std::shared_ptr<T>& shared) {
  if (shared.use_count() != 1) shared = std::make_shared<T>(*shared);
  return *shared;
}

// How many objects ahead a loop over them prefetches.
inline constexpr size_t kLookAhead = 6;

// Asks the processor for all of an object that will soon be read.
template <typename T>
void Prefetch(const T* object) {
  constexpr size_t kCacheLine = 64;
  for (size_t offset = 0; offset < sizeof(T); offset += kCacheLine)
    __builtin_prefetch(reinterpret_cast<const char*>(object) + offset);
}

// A list in pages, which copies share until they write. An item that is cut off or forgotten reads as T{}.
template <typename T, size_t kPageSize = 128>
class Pages {
 public:
  size_t size() const { return size_; }
  // Those before this have been cut off.
  size_t first() const { return first_page_ * kPageSize; }
  const T& operator[](size_t index) const { return pages_[index / kPageSize]->items[index % kPageSize]; }
  const T& back() const { return (*this)[size_ - 1]; }
  T& Edit(size_t index) { return Own(pages_[index / kPageSize]).items[index % kPageSize]; }

  T& Add(T value) {
    if (size_ % kPageSize == 0) pages_.push_back(std::make_shared<Page>());
    return Edit(size_++) = std::move(value);
  }
  // Adds T{} up to this size. Its pages take no memory until they are written to.
  void Extend(size_t size) {
    if (size <= size_) return;
    size_ = size;
    if (size > pages_.size() * kPageSize) pages_.resize((size + kPageSize - 1) / kPageSize, Blank());
  }

  // Frees the whole pages before `index`.
  void CutBefore(size_t index) {
    for (; first_page_ < index / kPageSize; ++first_page_) pages_[first_page_] = Blank();
  }
  // At most once for each item. A page is freed with the last of its items.
  void Forget(size_t index) {
    Edit(index) = T{};
    std::shared_ptr<Page>& page = pages_[index / kPageSize];
    if (++page->forgotten == kPageSize) page = Blank();
  }
  // The first index from this one on whose page has not been freed, or else size().
  size_t SkipFreed(size_t index) const {
    while (index < size_ && pages_[index / kPageSize].use_count() == 0)
      index += kPageSize - (index % kPageSize);
    return index < size_ ? index : size_;
  }

 private:
  struct Page {
    std::array<T, kPageSize> items{};
    size_t forgotten = 0;
  };

  // It has no owner, so that threads count no references to it.
  static std::shared_ptr<Page> Blank() {
    static Page blank;
    return {std::shared_ptr<Page>(), &blank};
  }

  std::vector<std::shared_ptr<Page>> pages_;
  size_t size_ = 0;
  size_t first_page_ = 0;
};

}  // namespace schedlab::store
