#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace schedlab::api {

// Folds a text into a hash. The value differs between platforms, so it must not reach a result.
inline size_t Hash(std::string_view text, size_t so_far = 0) {
  return (so_far * 31) + std::hash<std::string_view>()(text);
}

// Finds numbered things by a hash of their key. The keys stay with the things, so it is one flat array, and
// as cheap to copy. Nothing is removed: a caller's test turns down what is gone.
class HashIndex {
 public:
  // `is_wanted` takes a number.
  template <typename Test>
  std::optional<uint32_t> Find(size_t hash, Test is_wanted) const {
    if (slots_.empty()) return std::nullopt;
    for (size_t at = Wrap(hash); slots_[at].id != kEmpty; at = Wrap(at + 1)) {
      if (slots_[at].hash == static_cast<uint32_t>(hash) && is_wanted(slots_[at].id)) return slots_[at].id;
    }
    return std::nullopt;
  }

  void Add(size_t hash, size_t id) {
    Reserve(++size_);
    Put({static_cast<uint32_t>(hash), static_cast<uint32_t>(id)});
  }

  size_t size() const { return size_; }

  void Reserve(size_t count) {
    if (count * 2 <= slots_.size()) return;
    for (const Slot slot : std::exchange(slots_, std::vector<Slot>(std::bit_ceil(count * 2)))) {
      if (slot.id != kEmpty) Put(slot);
    }
  }

 private:
  static constexpr uint32_t kEmpty = UINT32_MAX;
  struct Slot {
    uint32_t hash = 0;
    uint32_t id = kEmpty;
  };

  size_t Wrap(size_t at) const { return at & (slots_.size() - 1); }
  void Put(Slot slot) {
    size_t at = Wrap(slot.hash);
    while (slots_[at].id != kEmpty) at = Wrap(at + 1);
    slots_[at] = slot;
  }

  std::vector<Slot> slots_;
  size_t size_ = 0;
};

}  // namespace schedlab::api
