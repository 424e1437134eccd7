#include "cli/memory.h"

#include <cstdint>
#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#endif

namespace schedlab::cli {

// The advice holds only for addresses that exist, so this grows the heap first. They cost nothing until used.
void PrepareHeap() {
#if defined(__GLIBC__) && !defined(SCHEDLAB_SANITIZE)
  constexpr size_t kAdvised = size_t{1} << 30;
  constexpr size_t kHugePage = size_t{2} << 20;
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
  char* volatile block = static_cast<char*>(std::malloc(kAdvised));
  if (block == nullptr) return;
  madvise(block + (kHugePage - (reinterpret_cast<uintptr_t>(block) % kHugePage)), kAdvised - kHugePage,
          MADV_HUGEPAGE);
  std::free(block);
#endif
}

}  // namespace schedlab::cli
