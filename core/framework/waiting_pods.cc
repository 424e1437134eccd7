#include "framework/waiting_pods.h"

#include <fmt/format.h>

namespace schedlab::framework {

using cluster::PodId;

void WaitingPods::Add(PodId pod, api::Time now, std::vector<Wait> waits) {
  std::ranges::stable_sort(waits, {}, &Wait::timeout);
  waiting_.push_back({pod, now, std::move(waits)});
}

std::vector<PodId> WaitingPods::List() const {
  std::vector<PodId> pods(waiting_.size());
  std::ranges::transform(waiting_, pods.begin(), &Waiting::pod);
  return pods;
}

void WaitingPods::Allow(PodId pod, std::string_view plugin) {
  const auto found = std::ranges::find(waiting_, pod, &Waiting::pod);
  if (found == waiting_.end()) return;
  std::erase_if(found->waits, [&](const Wait& wait) { return wait.plugin == plugin; });
  if (found->waits.empty()) Decide(pod, {});
}

void WaitingPods::Reject(PodId pod, std::string message) {
  Decide(pod, Status::Unschedulable(std::move(message)));
}

void WaitingPods::Decide(PodId pod, Status status) {
  const auto found = std::ranges::find(waiting_, pod, &Waiting::pod);
  if (found == waiting_.end()) return;
  decisions_.push_back({pod, std::move(status), found->since});
  waiting_.erase(found);
}

std::optional<api::Time> WaitingPods::NextDeadline() const {
  if (waiting_.empty()) return std::nullopt;
  return std::ranges::min_element(waiting_, {}, &Waiting::Deadline)->Deadline();
}

std::optional<WaitingPods::Decision> WaitingPods::TakeDecision(api::Time now) {
  while (!waiting_.empty()) {
    const Waiting& first = *std::ranges::min_element(waiting_, {}, &Waiting::Deadline);
    if (first.Deadline() > now) break;
    const auto [plugin, timeout] = first.waits.front();
    Reject(first.pod,
           fmt::format("rejected due to timeout after waiting {} at plugin {}", timeout.ToString(), plugin));
  }
  if (decisions_.empty()) return std::nullopt;
  Decision oldest = std::move(decisions_.front());
  decisions_.pop_front();
  return oldest;
}

}  // namespace schedlab::framework
