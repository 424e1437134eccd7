#include "answers/share_out.h"

#include <algorithm>

#include "answers/census.h"
#include "simulation/simulation.h"

namespace schedlab::answers {
namespace {

// Nothing if the other threads have meanwhile taken all the tasks, or `base` was changed by more than steps.
std::optional<Run> RunAgain(const Run& base, Tasks& tasks) {
  RunOptions options = base.options();
  options.threads = {};
  Run again(base.workspace(), options);
  again.mutable_simulation()->TakeStepsOf(*base.simulation());
  if (!Settle(again, [&] { return !tasks.are_taken() && tasks.GoOn(); }) ||
      again.simulation()->cluster().moment() != base.simulation()->cluster().moment())
    return std::nullopt;
  return again;
}

}  // namespace

Threads ThreadsOf(const RunOptions& options) { return options.is_repeatable() ? options.threads : Threads(); }

bool Tasks::GoOn() {
  if (on_progress_ && !cancelled_ && !reporting_.exchange(true)) {
    if (!cancelled_ && !on_progress_(done_, count_)) cancelled_ = true;
    reporting_ = false;
  }
  return !cancelled_;
}

void Tasks::Do(const std::function<void(size_t)>& work) {
  for (size_t task = next_++; task < count_ && !cancelled_; task = next_++) {
    work(task);
    ++done_;
  }
}

void ShareOut(const Run& base, Tasks& tasks, const std::function<void(const Run&)>& work) {
  constexpr size_t kMostPodsOfAllRuns = 3'000'000;  // That bounds their memory.
  const Threads threads = ThreadsOf(base.options());
  const size_t affordable = kMostPodsOfAllRuns / (base.simulation()->cluster().end_of_pods() + size_t{1});
  threads.for_each(std::max<size_t>(std::min({threads.count, tasks.count(), affordable}), 1),
                   [&](size_t thread) {
                     if (thread > 0 && tasks.are_taken()) return;
                     const std::optional<Run> own = thread > 0 ? RunAgain(base, tasks) : std::nullopt;
                     if (thread > 0 && !own) return;
                     const Run& run = own ? *own : base;
                     run.simulation()->cluster().store().IndexNames();
                     work(run);
                   });
}

}  // namespace schedlab::answers
