#pragma once

namespace schedlab::cli {

// Asks for the heap in huge pages, where the system offers that. Faults on small ones take a quarter of a
// run.
void PrepareHeap();

}  // namespace schedlab::cli
