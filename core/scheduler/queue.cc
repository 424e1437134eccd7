#include "scheduler/queue.h"

namespace schedlab::scheduler {
namespace {

using Entry = Queue::Entry;

// The order of a heap: whether `a` comes out after `b`.
struct After {
  const Queue::Order& order;
  bool by_backoff;

  bool operator()(const Entry& a, const Entry& b) const {
    if (by_backoff && a.backoff_until != b.backoff_until) return a.backoff_until > b.backoff_until;
    return a.Follows(b, order);
  }
};

void Push(std::vector<Entry>& heap, const Entry& entry, After after) {
  heap.push_back(entry);
  std::push_heap(heap.begin(), heap.end(), after);
}

Entry Take(std::vector<Entry>& heap, After after) {
  std::pop_heap(heap.begin(), heap.end(), after);
  const Entry first = heap.back();
  heap.pop_back();
  return first;
}

}  // namespace

api::Duration BackoffPolicy::After(int failures) const {
  if (failures == 0) return {};
  const int shift = std::min(failures - 1, 63);
  return initial.nanoseconds > (max.nanoseconds >> shift) ? max : api::Duration{initial.nanoseconds << shift};
}

void Queue::Add(const cluster::PodInfo& pod, api::Time now, const Order& order, framework::Rank rank) {
  Activate({{&pod, now, rank}, ++sequence_}, order);
}

void Queue::Activate(const Entry& entry, const Order& order) {
  if (in_order_.empty() || entry.Follows(in_order_.back(), order)) {
    in_order_.push_back(entry);
  } else {
    Push(active_, entry, {order, false});
  }
}

Entry Queue::TakeActive(const Order& order) {
  if (in_order_.empty() || (!active_.empty() && in_order_.front().Follows(active_.front(), order)))
    return Take(active_, {order, false});
  const Entry first = in_order_.front();
  in_order_.pop_front();
  return first;
}

void Queue::Return(const Entry& entry, const Order& order) {
  if (!has_active()) Wake(order);
  Activate(entry, order);
}

std::optional<Entry> Queue::Pop(api::Time now, const Order& order) {
  EndBackoffs(now, order);
  if (!has_active() && (backing_off_.empty() || !backoff_.pop_early)) {
    Wake(order);
    EndBackoffs(now, order);
  }
  if (has_active()) return TakeActive(order);
  if (!backing_off_.empty() && backoff_.pop_early) return Take(backing_off_, {order, true});
  return std::nullopt;
}

void Queue::PutBack(Entry entry, Failure failure, api::Time now, const Order& order) {
  const bool error = failure == Failure::kError;
  entry.consecutive_errors = error ? entry.consecutive_errors + 1 : 0;
  if (!error) ++entry.rejections;
  ++entry.failures;
  entry.pod.timestamp = now;
  entry.sequence = ++sequence_;
  entry.backoff_until = failure == Failure::kPending
                            ? now
                            : now + backoff_.After(error ? entry.consecutive_errors : entry.rejections);
  // Back-offs then end on whole seconds, so that the pods of one second come out by priority.
  if (backoff_.pop_early && failure != Failure::kPending)
    entry.backoff_until.nanoseconds -= entry.backoff_until.nanoseconds % 1'000'000'000;
  if (error && entry.consecutive_errors <= kErrorRetries) {
    Push(after_error_, entry, {order, true});
  } else {
    parked_.push_back({entry, failure == Failure::kNoNode, last_event_});
  }
}

bool Queue::Remove(cluster::PodId pod, const Order& order) {
  const auto is_it = [&](const Entry& entry) { return entry.pod.info->id == pod; };
  if (std::erase_if(in_order_, is_it) > 0) return true;
  for (auto* heap : {&active_, &backing_off_, &after_error_}) {
    if (std::erase_if(*heap, is_it) == 0) continue;
    std::make_heap(heap->begin(), heap->end(), After{order, heap != &active_});
    return true;
  }
  return std::erase_if(parked_, [&](const Parked& one) { return is_it(one.entry); }) > 0;
}

void Queue::Notify(Event event) {
  ++last_event_;
  if (event == Event::kProgress) last_progress_ = last_event_;
}

std::optional<api::Time> Queue::NextDeadline() const {
  std::optional<api::Time> next;
  for (const auto* heap : {&backing_off_, &after_error_}) {
    if (!heap->empty()) next = api::Earliest(next, heap->front().backoff_until);
  }
  return next;
}

void Queue::Wake(const Order& order) {
  std::erase_if(parked_, [&](const Parked& pod) {
    if (pod.events_seen >= (pod.found_no_node ? last_event_ : last_progress_)) return false;
    Push(pod.entry.consecutive_errors > 0 ? after_error_ : backing_off_, pod.entry, {order, true});
    return true;
  });
}

void Queue::EndBackoffs(api::Time now, const Order& order) {
  for (auto* heap : {&backing_off_, &after_error_}) {
    while (!heap->empty() && heap->front().backoff_until <= now) Activate(Take(*heap, {order, true}), order);
  }
}

}  // namespace schedlab::scheduler
