#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

// Marks a function whose loop must take several nodes in each instruction; `ci/benchmark vectors` checks it.
// Call it through Vectorized.
#define SCHEDLAB_VECTORIZED [[gnu::always_inline]] inline

namespace schedlab::cluster {

// A table, as WebAssembly cannot shift each lane by its own amount.
inline constexpr auto kBits = [] {
  std::array<uint64_t, 64> bits{};
  for (size_t i = 0; i < bits.size(); ++i) bits[i] = uint64_t{1} << i;
  return bits;
}();

[[gnu::always_inline]] inline uint64_t BitIf(size_t index, bool set) {
  return kBits[index] & -static_cast<uint64_t>(set);
}

#ifdef __x86_64__
template <auto kLoop, typename... Arguments>
[[gnu::target("avx2")]] auto WithAvx2(Arguments&&... arguments) {
  return kLoop(std::forward<Arguments>(arguments)...);
}
#endif

// Plain x86-64 cannot compare several 64-bit numbers at once, so it gets a second copy for processors that
// can.
template <auto kLoop, typename... Arguments>
auto Vectorized(Arguments&&... arguments) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return WithAvx2<kLoop>(std::forward<Arguments>(arguments)...);
#endif
  return kLoop(std::forward<Arguments>(arguments)...);
}

}  // namespace schedlab::cluster
