// In place of the C library's, which takes four bytes at a time. Each file is searched from end to end
// several times.

#include <wasm_simd128.h>

#include <bit>
#include <cstddef>
#include <cstdint>

// NOLINTNEXTLINE(readability-identifier-naming): C's name.
extern "C" void* memchr(const void* text, int wanted, size_t size) {
  auto* at = static_cast<uint8_t*>(const_cast<void*>(text));
  const auto byte = static_cast<uint8_t>(wanted);
  for (; size >= 16; at += 16, size -= 16) {
    const uint32_t found = wasm_i8x16_bitmask(wasm_i8x16_eq(wasm_v128_load(at), wasm_u8x16_splat(byte)));
    if (found != 0) return at + std::countr_zero(found);
  }
  for (; size > 0; ++at, --size) {
    if (*at == byte) return at;
  }
  return nullptr;
}
