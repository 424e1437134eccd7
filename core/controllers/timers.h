#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <set>

#include "api/time.h"

namespace schedlab::controllers {

// When a timer runs down. One that runs only while a step waits lets a run settle before it is due.
enum class Runs : uint8_t { kAlways, kInWaits };

struct Timer {
  api::Time due;  // Less the time outside waits, if it runs only in them.
  uint64_t serial;
  Runs runs;
  uint32_t controller;
  uint32_t key;

  auto operator<=>(const Timer&) const = default;
};

// The timers of all controllers.
class Timers {
 public:
  Timer Set(api::Time now, api::Duration delay, Runs runs, uint32_t controller, uint32_t key);
  void Cancel(const Timer& timer) { QueueOf(timer.runs).erase(timer); }

  std::optional<api::Time> NextDeadline(bool waiting) const;
  // The clock has moved outside a wait.
  void Pause(api::Duration time) { paused_.nanoseconds += time.nanoseconds; }
  // Removes the first that is due, if there is one.
  std::optional<Timer> TakeDue(api::Time now);

 private:
  std::set<Timer>& QueueOf(Runs runs) { return runs == Runs::kAlways ? always_ : in_waits_; }
  api::Time ClockOf(Runs runs, api::Time now) const {
    return runs == Runs::kAlways ? now : api::Time{now.nanoseconds - paused_.nanoseconds};
  }

  std::set<Timer> always_;
  std::set<Timer> in_waits_;
  api::Duration paused_;
  uint64_t serial_ = 0;
};

}  // namespace schedlab::controllers
