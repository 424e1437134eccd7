#include "cli/memory.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#endif

namespace schedlab::cli {
namespace {

constexpr size_t kHugePage = size_t{2} << 20;

[[maybe_unused]] char* NextHugePage(char* at) {
  return at + (kHugePage - (reinterpret_cast<uintptr_t>(at) % kHugePage));
}

}  // namespace

// The advice holds only for addresses that exist, so this grows the heap first. They cost nothing until used.
void PrepareHeap() {
#if defined(__GLIBC__) && !defined(SCHEDLAB_SANITIZE)
  constexpr size_t kAdvised = size_t{1} << 30;
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
  char* volatile block = static_cast<char*>(std::malloc(kAdvised));
  if (block == nullptr) return;
  madvise(NextHugePage(block), kAdvised - kHugePage, MADV_HUGEPAGE);
  std::free(block);
#endif
}

std::function<void()> HeapWarmer([[maybe_unused]] size_t input_bytes) {
#if defined(__GLIBC__) && !defined(SCHEDLAB_SANITIZE)
  constexpr int kPopulateWrite = 23;  // MADV_POPULATE_WRITE, which older headers lack. It changes no content.
  constexpr size_t kMost = size_t{64} << 20;
  const size_t bytes = std::min(kMost, input_bytes * 9) / kHugePage * kHugePage;
  if (char* volatile block =
          bytes > kHugePage ? static_cast<char*>(std::malloc(bytes + kHugePage)) : nullptr) {
    char* next = NextHugePage(block);
    std::free(block);
    return [=] { madvise(next, bytes, kPopulateWrite); };
  }
#endif
  return nullptr;
}

}  // namespace schedlab::cli
