#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "document/field.h"

namespace schedlab::api {

// An exact amount, such as 100m or 1.5Gi. As in Kubernetes, anything finer than a billionth rounds away
// from zero. The magnitude stops at 2^63 - 1.
class Quantity {
 public:
  enum class Format : uint8_t { kDecimalSI, kBinarySI, kDecimalExponent };

  Quantity() = default;
  static Quantity Units(int64_t units, Format format = Format::kDecimalSI);
  static Quantity Milli(int64_t thousandths);
  // On failure, `error` gets Kubernetes' message.
  static std::optional<Quantity> Parse(std::string_view text, std::string_view* error = nullptr);

  // These two round away from zero.
  int64_t Value() const;
  int64_t MilliValue() const;

  bool IsZero() const { return nanos_ == 0; }
  // The canonical form that the API server would store: 1.5Gi is 1536Mi.
  std::string ToString() const;

  Quantity& operator+=(const Quantity& other);
  Quantity& operator-=(const Quantity& other);
  // The API server's defaulting of a resource list.
  void RoundUpToMilli();

  bool operator==(const Quantity& other) const { return nanos_ == other.nanos_; }
  std::strong_ordering operator<=>(const Quantity& other) const { return nanos_ <=> other.nanos_; }

 private:
  __extension__ using Nanos = __int128;
  Quantity(Nanos nanos, Format format);

  Nanos nanos_ = 0;
  Format format_ = Format::kDecimalSI;
};

void Decode(document::Field field, Quantity& out);

}  // namespace schedlab::api
