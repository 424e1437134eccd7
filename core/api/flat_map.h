#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "document/field.h"

namespace schedlab::api {

// A small map from strings, in key order.
template <typename V>
class FlatMap {
 public:
  using Entry = std::pair<std::string, V>;

  FlatMap() = default;
  FlatMap(std::initializer_list<Entry> entries) {
    for (const auto& [key, value] : entries) (*this)[key] = value;
  }

  const V* Find(std::string_view key) const {
    // Among a few keys, their lengths rule out most without a look at the text.
    const bool few = size() <= 16;
    for (auto at = few ? begin() : LowerBound(key); at != end(); ++at) {
      if (document::IsSameText(at->first, key)) return &at->second;
      if (!few) break;
    }
    return nullptr;
  }
  bool Has(std::string_view key) const { return Find(key) != nullptr; }
  // The value, or V{} where there is none.
  V Get(std::string_view key) const {
    const V* value = Find(key);
    return value != nullptr ? *value : V{};
  }

  V& operator[](std::string_view key) {
    if (empty() || entries_.back().first < key) return entries_.emplace_back(key, V{}).second;
    auto at = entries_.begin() + (LowerBound(key) - begin());
    if (at->first != key) at = entries_.emplace(at, key, V{});
    return at->second;
  }
  void Erase(std::string_view key) {
    if (Has(key)) entries_.erase(LowerBound(key));
  }
  void Reserve(size_t size) { entries_.reserve(size); }

  // Calls `change` with each value.
  template <typename Change>
  void Update(Change change) {
    for (Entry& entry : entries_) change(entry.second);
  }

  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }
  size_t size() const { return entries_.size(); }
  bool empty() const { return entries_.empty(); }

  auto operator<=>(const FlatMap&) const = default;

 private:
  auto LowerBound(std::string_view key) const {
    return std::partition_point(begin(), end(), [&](const Entry& entry) { return entry.first < key; });
  }

  std::vector<Entry> entries_;
};

using StringMap = FlatMap<std::string>;

inline constexpr size_t kMaxMapKeys = 10'000;

template <typename V>
void Decode(document::Field field, FlatMap<V>& out) {
  if (!field.Expect(document::Type::kMap)) return;
  if (field.value().size() > kMaxMapKeys) {
    field.Fail("input-limit", "there may be at most " + std::to_string(kMaxMapKeys) + " keys");
    return;
  }
  out.Reserve(field.value().size());
  for (const document::Value member : field.value()) {
    const size_t before = out.size();
    V& value = out[member.key()];
    if (out.size() == before) {
      field.At(member).ReportRepeatedKey();
      value = V{};
    }
    if (member.is_null()) {
      out.Erase(member.key());
    } else {
      Decode(field.At(member), value);
    }
  }
}

template <typename Range, typename T>
bool Contains(const Range& range, const T& value) {
  return std::find(std::begin(range), std::end(range), value) != std::end(range);
}

}  // namespace schedlab::api
