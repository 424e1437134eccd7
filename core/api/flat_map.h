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
    const auto at = LowerBound(key);
    return at != end() && at->first == key ? &at->second : nullptr;
  }
  bool Has(std::string_view key) const { return Find(key) != nullptr; }
  // The value, or V{} where there is none.
  V Get(std::string_view key) const {
    const V* value = Find(key);
    return value != nullptr ? *value : V{};
  }

  V& operator[](std::string_view key) {
    auto at = entries_.begin() + (LowerBound(key) - begin());
    if (at == entries_.end() || at->first != key) at = entries_.emplace(at, key, V{});
    return at->second;
  }
  void Erase(std::string_view key) {
    if (Has(key)) entries_.erase(LowerBound(key));
  }
  void Reserve(size_t size) { entries_.reserve(size); }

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

template <typename V>
void Decode(document::Field field, FlatMap<V>& out) {
  if (!field.Expect(document::Type::kMap)) return;
  out.Reserve(field.value().size());
  for (const document::Value member : field.value()) {
    const size_t before = out.size();
    V& value = out[member.key()];
    if (out.size() == before) field.At(member).ReportRepeatedKey();
    value = V{};
    if (!member.is_null()) Decode(field.At(member), value);
  }
}

template <typename Range, typename T>
bool Contains(const Range& range, const T& value) {
  return std::find(std::begin(range), std::end(range), value) != std::end(range);
}

}  // namespace schedlab::api
