#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "api/time.h"
#include "framework/plugin.h"

namespace schedlab::scheduler {

struct BackoffPolicy {
  api::Duration initial;
  api::Duration max;
  bool pop_early;  // Whether an idle scheduler may take an unschedulable pod before its time.

  api::Duration After(int failures) const;
};

// The pods that wait for a scheduling cycle.
//
// kube-scheduler retries a rejected pod when an event may have helped it, and every five minutes anyway. Here
// it is retried once the others have had their turn, if the cluster has changed since its attempt. So a pod's
// last message is about the final cluster, and a run ends when a round changes nothing.
class Queue {
 public:
  struct Entry {
    framework::QueuedPod pod;
    uint64_t sequence = 0;
    int failures = 0;
    int rejections = 0;
    int consecutive_errors = 0;
    api::Time backoff_until;

    // Whether it comes out of the active queue after `other`.
    bool Follows(const Entry& other, const framework::QueueSortPlugin& order) const {
      return sequence > other.sequence ? !order.Less(pod, other.pod) : order.Less(other.pod, pod);
    }
  };

  enum class Failure : uint8_t {
    kNoNode,   // Or not let into the queue.
    kRefused,  // By a plugin, after a node was chosen.
    kPending,  // The same, without a back-off.
    kError,
  };

  enum class Event : uint8_t {
    kProgress,  // A pod was bound or has left.
    // Room that was held for a pod is free again. It wakes only pods that found no node, or pods
    // that are refused in turn would wake each other for ever.
    kReleased,
  };

  // An error is retried after a back-off this many times in a row, and from then on only after an event.
  static constexpr int kErrorRetries = 3;

  using Order = framework::QueueSortPlugin;

  explicit Queue(BackoffPolicy backoff) : backoff_(backoff) {}

  void Add(const cluster::PodInfo& pod, api::Time now, const Order& order, framework::Rank rank = {});
  // For one that Pop gave and that was kept elsewhere. It competes with the pods that an event has woken.
  void Return(const Entry& entry, const Order& order);
  // The next pod that may be tried at `now`.
  std::optional<Entry> Pop(api::Time now, const Order& order);
  void PutBack(Entry entry, Failure failure, api::Time now, const Order& order);
  // The pod that will probably be tried after so many others, or null.
  const cluster::PodInfo* Upcoming(size_t after) const {
    return after < in_order_.size() ? in_order_[after].pod.info : nullptr;
  }
  // Returns whether it was there.
  bool Remove(cluster::PodId pod, const Order& order);
  void Notify(Event event);
  bool has_active() const { return !in_order_.empty() || !active_.empty(); }
  uint64_t last_event() const { return last_event_; }
  // When the next back-off ends.
  std::optional<api::Time> NextDeadline() const;

 private:
  struct Parked {
    Entry entry;
    bool found_no_node;
    uint64_t events_seen;
  };

  void Activate(const Entry& entry, const Order& order);
  Entry TakeActive(const Order& order);
  void Wake(const Order& order);
  void EndBackoffs(api::Time now, const Order& order);

  BackoffPolicy backoff_;
  // The active queue is in two parts. Most pods arrive in their order, and then need no heap.
  std::deque<Entry> in_order_;
  // Heaps.
  std::vector<Entry> active_;
  std::vector<Entry> backing_off_;
  std::vector<Entry> after_error_;

  std::vector<Parked> parked_;
  uint64_t sequence_ = 0;
  // Events are numbered from 1.
  uint64_t last_event_ = 0;
  uint64_t last_progress_ = 0;
};

}  // namespace schedlab::scheduler
