#include "controllers/timers.h"

namespace schedlab::controllers {

Timer Timers::Set(api::Time now, api::Duration delay, Runs runs, uint32_t controller, uint32_t key) {
  return *QueueOf(runs).insert({ClockOf(runs, now) + delay, ++serial_, runs, controller, key}).first;
}

std::optional<api::Time> Timers::NextDeadline(bool waiting) const {
  std::optional<api::Time> next;
  if (!always_.empty()) next = always_.begin()->due;
  return waiting && !in_waits_.empty() ? api::Earliest(next, in_waits_.begin()->due + paused_) : next;
}

std::optional<Timer> Timers::TakeDue(api::Time now) {
  for (const Runs runs : {Runs::kAlways, Runs::kInWaits}) {
    std::set<Timer>& queue = QueueOf(runs);
    if (!queue.empty() && queue.begin()->due <= ClockOf(runs, now))
      return queue.extract(queue.begin()).value();
  }
  return std::nullopt;
}

}  // namespace schedlab::controllers
