#pragma once

#include <cstddef>
#include <functional>

namespace schedlab::cli {

// Asks for the heap in huge pages, where the system offers that. Faults on small ones take a quarter of a
// run.
void PrepareHeap();
// The system clears each page as it is first used, which takes an eighth of a run. This gives a function that
// has it clear the pages that so much input is likely to need, for another thread to call.
std::function<void()> HeapWarmer(size_t input_bytes);

}  // namespace schedlab::cli
