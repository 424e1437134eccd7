// The scheduler's queue and records. See schedule_one.cc for a cycle.
#include "scheduler/scheduler.h"

#include <fmt/format.h>

#include "api/forms.h"
#include "config/behaviours.h"

namespace schedlab::scheduler {

Scheduler::Scheduler(const config::Configuration& configuration, const config::Release& release,
                     std::vector<Profile> profiles, framework::Handle handle)
    : handle_(std::move(handle)),
      profiles_(std::move(profiles)),
      queue_({api::Duration::Seconds(configuration.pod_initial_backoff_seconds),
              api::Duration::Seconds(configuration.pod_max_backoff_seconds),
              release.Has(config::Behaviour::kPopFromBackoffQueue)}) {}

void Scheduler::Believe(PodId pod, PodOutcome outcome, std::string message) {
  Decide(pod) = {.outcome = outcome, .believed = true, .message = std::move(message)};
}

void Scheduler::Add(PodId pod) {
  if (const Decision* decision = DecisionOn(pod); decision != nullptr && decision->believed) return;
  const cluster::PodInfo& info = handle_.cluster.pods()[pod];
  if (ProfileOf(*info.pod) == profiles_.end()) {
    Decide(pod) = {.outcome = PodOutcome::kIgnored,
                   .message = fmt::format("no profile has the schedulerName \"{}\"",
                                          api::Mention(info.pod->SchedulerName(), api::IsLabelKey))};
  } else if (info.pod->metadata.deletion_timestamp) {
    Decide(pod) = {.outcome = PodOutcome::kDeleted,
                   .message = "skip schedule deleting pod: " + info.pod->metadata.Key()};
  } else {
    if (info.pod->spec->scheduling_gates.empty() ||
        handle_.cluster.release().Has(config::Behaviour::kGatedNominationHolds))
      Nominate(pod, handle_.cluster.nodes().Find(info.pod->status.nominated_node_name));
    queue_.Add(info, handle_.now, QueueOrder(), QueueOrder().RankOf(handle_, info));
    ++queued_count_;
  }
}

void Scheduler::OnPodDeleted(PodId pod) {
  handle_.waiting_pods.Reject(pod, "removed");
  OnClusterChanged();
}

void Scheduler::UseBacklog(BacklogUse use) {
  backlog_use_ = use;
  if (use != BacklogUse::kOff) return;
  for (const Queue::Entry& entry : backlog_.TakeAll()) queue_.Return(entry, QueueOrder());
}

void Scheduler::Forget(PodId pod) {
  const Decision* decision = DecisionOn(pod);
  if (decision == nullptr || decision->node.empty()) Withdraw(pod);
  decisions_.Extend(pod + 1);
  decisions_.Forget(pod);
}

bool Scheduler::ScheduleOne() {
  std::optional<Queue::Entry> entry;
  do {
    if (backlog_use_ == BacklogUse::kAtOnce || !queue_.has_active()) {
      if (const auto hopeful = backlog_.TakeHopeful(handle_.cluster, queue_.last_event(), QueueOrder()))
        queue_.Return(*hopeful, QueueOrder());
    }
    entry = queue_.Pop(handle_.now, QueueOrder());
  } while (entry && !handle_.cluster.Exists(entry->pod.info->id));
  if (!entry) return false;
  if (entry->failures == 0) ++attempted_count_;
  // Each of these leads to the next, and none is likely to be in the processor's cache.
  if (const cluster::PodInfo* info = queue_.Upcoming(2)) store::Prefetch(info);
  if (const cluster::PodInfo* info = queue_.Upcoming(1)) store::Prefetch(info->pod.get());
  if (const cluster::PodInfo* info = queue_.Upcoming(0)) {
    if (info->pod->spec != entry->pod.info->pod->spec) store::Prefetch(info->pod->spec.get());
    __builtin_prefetch(std::to_address(info->pod->metadata.labels.begin()));
  }
  RunSchedulingCycle(*entry);
  return true;
}

std::optional<api::Time> Scheduler::NextDeadline() const {
  return api::Earliest(queue_.NextDeadline(), handle_.waiting_pods.NextDeadline());
}

const Decision* Scheduler::DecisionOn(PodId pod) const {
  return pod < decisions_.size() && decisions_[pod] ? &*decisions_[pod] : nullptr;
}

const Attempt* Scheduler::RejectionOf(PodId pod) const {
  const Decision* decision = DecisionOn(pod);
  const bool rejected = decision != nullptr && decision->outcome == PodOutcome::kUnschedulable;
  return rejected && decision->last_attempt ? &attempts_[*decision->last_attempt] : nullptr;
}

// Every profile has the same one.
const Queue::Order& Scheduler::QueueOrder() const {
  return *profiles_.front().framework.plugins().At<framework::QueueSortPlugin>().front().plugin;
}

std::vector<Profile>::iterator Scheduler::ProfileOf(const api::Pod& pod) {
  return std::ranges::find(profiles_, pod.SchedulerName(), &Profile::scheduler_name);
}

Decision& Scheduler::Decide(PodId pod) {
  decisions_.Extend(pod + 1);
  std::optional<Decision>& decision = decisions_.Edit(pod);
  return decision ? *decision : decision.emplace();
}

void Scheduler::RecordFailure(const Queue::Entry& entry, Queue::Failure failure, std::string message) {
  Decision& decision = Decide(entry.pod.info->id);
  decision.outcome = failure == Queue::Failure::kError ? PodOutcome::kError : PodOutcome::kUnschedulable;
  decision.message = std::move(message);
  decision.grounds = decision.preemption_grounds = {};
  if (decision.last_attempt >= attempts_.first())
    attempts_.Edit(*decision.last_attempt).failure = decision.message;
  if (handle_.metrics) {
    handle_.metrics->CountAttempt(entry.pod.info->pod->SchedulerName(),
                                  failure == Queue::Failure::kError ? "error" : "unschedulable");
  }
}

void Scheduler::Fail(const Queue::Entry& entry, Queue::Failure failure, std::string message) {
  RecordFailure(entry, failure, std::move(message));
  queue_.PutBack(entry, failure, handle_.now, QueueOrder());
}

void Scheduler::Nominate(PodId pod, NodeId node) {
  const NodeId before = handle_.cluster.StateOf(pod).nominated_node;
  if (before == node) return;
  handle_.cluster.Apply(store::Nominate{pod, node});
  if (before != cluster::kNoNode) queue_.Notify(Queue::Event::kReleased);
}

}  // namespace schedlab::scheduler
