#pragma once

#include <cstdint>
#include <string_view>

namespace schedlab::api {

// FNV-1a, for names and uids that must be the same on every platform.
inline uint64_t StableHash(std::string_view text) {
  uint64_t hash = 0xCBF29CE484222325;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3;
  return hash;
}

}  // namespace schedlab::api
