#include "cel/sorted_map.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cel/comparison.h"

namespace schedlab::cel {
namespace {

// Lists and the like are keys by their address in Go, so they are never found. They keep their order here.
int OrderOfKeys(Value held, Value key) {
  if (held.kind() != key.kind()) return held.kind() < key.kind() ? -1 : 1;
  if (key.kind() == Kind::kNull) return 0;
  if (key.kind() == Kind::kType) return held.text().compare(key.text());
  if (key.kind() == Kind::kDouble && std::isnan(held.real())) return 1;
  return Compare(held, key).value_or(-1);
}

}  // namespace

bool RequireHashable(Value key, Context& context) {
  if (key.kind() != Kind::kBytes && (key.kind() != Kind::kOpaque || key.opaque().is_hashable())) return true;
  context.Cancel(fmt::format("internal error: runtime error: hash of unhashable type {}", key.type_name()));
  return false;
}

std::optional<Value> ExactlyAs(Kind kind, Value number) {
  const bool wants_int = kind == Kind::kInt;
  if (number.kind() == Kind::kDouble) {
    const double real = number.real();
    const bool fits = wants_int ? std::abs(real) < 0x1p63 : real >= 0 && real < 0x1p64;
    if (!fits || real != std::trunc(real)) return std::nullopt;
    return wants_int ? Value::Int(static_cast<int64_t>(real)) : Value::Uint(static_cast<uint64_t>(real));
  }
  if (number.kind() == kind) return number;
  if ((number.kind() != Kind::kInt && number.kind() != Kind::kUint) || number.integer() < 0)
    return std::nullopt;
  return wants_int ? Value::Int(number.integer()) : Value::Uint(number.natural());
}

std::pair<size_t, bool> SortedMap::Locate(Value key, Context& context) const {
  if (key.kind() == Kind::kString) context.Work(key.text().size() / 16);
  const Value* at =
      std::partition_point(keys_, keys_ + size_, [&](Value held) { return OrderOfKeys(held, key) < 0; });
  return {at - keys_, at != keys_ + size_ && OrderOfKeys(*at, key) == 0};
}

std::optional<Value> SortedMap::Find(Value key, Context& context) const {
  if (size_ == 0 || !RequireHashable(key, context)) return std::nullopt;
  for (const auto& form : {std::optional(key), ExactlyAs(Kind::kInt, key), ExactlyAs(Kind::kUint, key)}) {
    if (!form) continue;
    if (const auto [at, found] = Locate(*form, context); found) return values_[at];
  }
  return std::nullopt;
}

void SortedMap::Set(Value key, Value value, Context& context) {
  if (!RequireHashable(key, context)) return;
  const auto [at, found] = Locate(key, context);
  if (!found) {
    if (size_ == capacity_) {
      capacity_ = std::max<size_t>(2, 2 * size_);
      for (Value** column : {&keys_, &values_}) {
        auto* wider = context.arena().Room<Value>(capacity_);
        std::copy_n(std::exchange(*column, wider), size_, wider);
      }
    }
    context.Work((size_ - at) / 16);
    for (Value* column : {keys_, values_})
      std::copy_backward(column + at, column + size_, column + size_ + 1);
    ++size_;
  }
  keys_[at] = key;
  values_[at] = value;
}

void SortedMap::Erase(Value key, Context& context) {
  const auto [at, found] = Locate(key, context);
  if (!found) return;
  for (Value* column : {keys_, values_}) std::copy(column + at + 1, column + size_, column + at);
  --size_;
}

}  // namespace schedlab::cel
