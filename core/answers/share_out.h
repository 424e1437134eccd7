#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <optional>

#include "answers/question.h"
#include "schedlab.h"

// Shares a question's independent runs among the threads that the caller has lent.
namespace schedlab::answers {

// None where a run calls the caller's code.
Threads ThreadsOf(const RunOptions& options);

// Numbered tasks, each of which goes to one thread.
class Tasks {
 public:
  // `on_progress` must outlive it. It hears how many are done, on one thread at a time.
  Tasks(size_t count, const OnProgress& on_progress) : count_(count), on_progress_(on_progress) {}

  size_t count() const { return count_; }
  bool are_taken() const { return next_ >= count_; }
  bool cancelled() const { return cancelled_; }
  // For long work to call often. Returns false once all is cancelled.
  bool GoOn();
  // Calls `work` with each that no other thread has taken, until all is cancelled.
  void Do(const std::function<void(size_t)>& work);

 private:
  size_t count_;
  const OnProgress& on_progress_;
  std::atomic<size_t> next_ = 0;
  std::atomic<size_t> done_ = 0;
  std::atomic<bool> cancelled_ = false;
  std::atomic<bool> reporting_ = false;
};

// Calls `work`, which is to do the tasks, on each thread. Forks share caches, so one gets `base`, and each
// other a run of its own that has gone the same way. `base` has settled.
void ShareOut(const Run& base, Tasks& tasks, const std::function<void(const Run&)>& work);

}  // namespace schedlab::answers
