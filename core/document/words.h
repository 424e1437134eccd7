#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

// Looks at JSON eight bytes at a time.
namespace schedlab::document {

static_assert(std::endian::native == std::endian::little);
inline constexpr uint64_t kEachByte = 0x0101010101010101;

inline uint64_t WordAt(const char* at) {
  uint64_t bytes = 0;
  std::memcpy(&bytes, at, sizeof(bytes));
  return bytes;
}

// The lowest set bit is in the first byte that is a quote, a backslash or a control character.
inline uint64_t MarkSpecial(uint64_t bytes) {
  const auto below = [](uint64_t of, uint8_t limit) { return (of - (kEachByte * limit)) & ~of; };
  return (below(bytes ^ (kEachByte * '"'), 1) | below(bytes ^ (kEachByte * '\\'), 1) | below(bytes, ' ')) &
         (kEachByte * 0x80);
}

}  // namespace schedlab::document
