// The released command's heap: mimalloc's, in huge pages where the system offers them. Faults on small ones
// would take a quarter of a run.
#ifdef SCHEDLAB_MIMALLOC
#include <mimalloc-new-delete.h>
#include <sys/mman.h>

#include <memory>

namespace schedlab::cli {
namespace {

// Before any static object is made. Addresses cost nothing until they are used.
[[gnu::constructor(101)]] void PrepareHeap() {
  constexpr size_t kSize = size_t{4} << 30;      // What goes beyond is in small pages.
  constexpr size_t kSegment = size_t{64} << 20;  // mimalloc's unit.
  mi_option_disable(mi_option_allow_decommit);
  size_t mapped = kSize + kSegment;
  void* start =
      mmap(nullptr, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED) return;
  madvise(start, mapped, MADV_HUGEPAGE);
  mi_manage_os_memory(std::align(kSegment, kSize, start, mapped), kSize, /*is_committed=*/true,
                      /*is_large=*/false,
                      /*is_zero=*/true, /*numa_node=*/-1);
}

}  // namespace
}  // namespace schedlab::cli
#endif
