#include "cli/threads.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

#ifdef __linux__
#include <sched.h>
#endif

namespace schedlab::cli {
namespace {

// One call of OnThreads.
struct Job {
  size_t count;
  const std::function<void(size_t)>& work;
  std::atomic<size_t> next = 0;
  // These two are under the pool's mutex.
  size_t workers = 0;
  std::exception_ptr failure;
};

// Its threads last as long as the process, so that each keeps its part of the heap.
class Pool {
 public:
  void Run(Job& job) {
    std::unique_lock lock(mutex_);
    Hire(job.count - 1);
    open_.push_back(&job);
    changed_.notify_all();
    Work(job, lock);
    HelpUntil(lock, [&] { return job.workers == 0; });
  }

 private:
  void Hire(size_t wanted) {
    try {
      for (; wanted > 0 && hired_ + 1 < ThreadCount(); --wanted, ++hired_) {
        std::thread([this] {
          std::unique_lock lock(mutex_);
          HelpUntil(lock, [] { return false; });
        }).detach();
      }
    } catch (const std::system_error&) {
      hired_ = ThreadCount();  // The system has no more to give, and the others do the work.
    }
  }

  void HelpUntil(std::unique_lock<std::mutex>& lock, const std::function<bool()>& is_done) {
    while (!is_done()) {
      if (open_.empty()) {
        changed_.wait(lock);
      } else {
        Work(*open_.back(), lock);
      }
    }
  }

  void Work(Job& job, std::unique_lock<std::mutex>& lock) {
    ++job.workers;
    lock.unlock();
    std::exception_ptr failure;
    try {
      for (size_t i = job.next++; i < job.count; i = job.next++) job.work(i);
    } catch (...) {
      failure = std::current_exception();
      job.next = job.count;
    }
    lock.lock();
    if (!job.failure) job.failure = failure;
    std::erase(open_, &job);
    if (--job.workers == 0) changed_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Job*> open_;  // They may have numbers that nobody has taken.
  size_t hired_ = 0;
};

}  // namespace

size_t ThreadCount() {
#ifdef __linux__
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof(allowed), &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(std::thread::hardware_concurrency(), 1U);
}

void OnThreads(size_t count, const std::function<void(size_t)>& work) {
  if (count < 2 || ThreadCount() < 2) return OneByOne(count, work);
  static Pool& pool = *new Pool();  // Its threads wait in it at exit.
  Job job{count, work};
  pool.Run(job);
  if (job.failure) std::rethrow_exception(job.failure);
}

}  // namespace schedlab::cli
