#include "cli/threads.h"

#include <atomic>
#include <future>
#include <system_error>
#include <thread>
#include <vector>

namespace schedlab::cli {
namespace {

// Shared by nested calls.
std::atomic<int>& SpareProcessors() {
  static std::atomic<int> spare = static_cast<int>(std::thread::hardware_concurrency()) - 1;
  return spare;
}

bool TakeProcessor() {
  if (SpareProcessors()-- > 0) return true;
  ++SpareProcessors();
  return false;
}

}  // namespace

void OnThreads(size_t count, const std::function<void(size_t)>& work) {
  std::atomic<size_t> next = 0;
  const auto help = [&] {
    for (size_t i = next++; i < count; i = next++) work(i);
    ++SpareProcessors();
  };
  std::vector<std::future<void>> helpers;
  for (size_t i = next++; i < count; i = next++) {
    // Asked each time, as a processor may have come free.
    while (helpers.size() + i + 1 < count && TakeProcessor()) {
      try {
        helpers.push_back(std::async(std::launch::async, help));
      } catch (const std::system_error&) {
        break;  // The system has no thread to give, and this one does the work.
      }
    }
    work(i);
  }
  if (helpers.empty()) return;
  ++SpareProcessors();
  for (const std::future<void>& helper : helpers) helper.wait();
  --SpareProcessors();
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace schedlab::cli
