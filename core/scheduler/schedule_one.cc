// One pod's way through the scheduling cycle and the binding cycle.
#include <algorithm>

#include "scheduler/scheduler.h"

namespace schedlab::scheduler {
namespace {

using cluster::kNoNode;
using Failure = Queue::Failure;
using framework::Code;
using framework::Cycle;
using framework::Status;
using Search = framework::Guide::Search;

void RecordTie(Decision& decision, size_t equals, std::vector<NodeId> listed) {
  decision.tie_count = equals > 1 ? equals : 0;
  decision.tied = equals > 1 ? std::move(listed) : std::vector<NodeId>();
}

// A rejection at Reserve or Permit reads as if the chosen node were the only one.
Status AsFitError(Status status) {
  if (!status.rejected()) return status;
  framework::Diagnosis diagnosis;
  diagnosis.SetAbsentStatus(status);
  status.reasons = {diagnosis.Summary(1)};
  return status;
}

}  // namespace

void Scheduler::RunSchedulingCycle(const Queue::Entry& entry) {
  const PodId pod = entry.pod.info->id;
  const auto profile = ProfileOf(*entry.pod.info->pod);
  Cycle cycle = profile->framework.Begin(handle_, pod);
  if (const Status status = profile->framework.RunPreEnqueue(cycle); !status.ok()) {
    // The API server writes the condition of a pod with gates, and the scheduler leaves it.
    const bool has_gates = !cycle.spec().scheduling_gates.empty();
    Decide(pod) = {
        .outcome = PodOutcome::kGated,
        .message = has_gates ? "Scheduling is blocked due to non-empty scheduling gates" : status.Message()};
    if (has_gates ? backlog_use_ != BacklogUse::kOff
                  : backlog_use_ == BacklogUse::kAtOnce && status.ground == framework::Ground::kRule)
      return backlog_.Hold(entry);
    queue_.PutBack(entry, Failure::kNoNode, handle_.now, QueueOrder());
    return;
  }
  if (cycle.nodes().count() == 0) {
    Decide(pod).last_attempt.reset();
    Fail(entry, Failure::kNoNode, "no nodes available to schedule pods");
    return;
  }

  next_start_ %= cycle.nodes().count();  // Nodes may have gone.
  if (const cluster::NodeOrder& order = cycle.nodes().order(); handle_.guide != nullptr)
    next_start_ = order.PositionOf(
        handle_.guide->Start(handle_.cluster, pod, Search::kPlacement, order.At(next_start_)));
  Decide(pod).last_attempt = attempts_.size();
  Attempt& attempt = attempts_.Add({pod, static_cast<uint32_t>(profile - profiles_.begin()), handle_.now,
                                    cycle.cluster().moment(), next_start_});
  ExtenderCalls extenders;
  const Status status = search_.Run(cycle, profile->percentage_of_nodes_to_score, next_start_, extenders);
  attempt.extender_replies = extenders.TakeReplies();
  next_start_ = search_.next_start();
  const size_t best = search_.best_count();
  if (!status.ok()) {
    Nominate(pod, kNoNode);
    Fail(entry, Failure::kError, status.Message());
  } else if (!extenders.unknown_node().empty()) {
    BindToUnknownNode(cycle, entry, extenders.unknown_node());
  } else if (best == 0) {
    HandleNoFit(cycle, entry);
  } else {
    NodeId node = search_.BestAt(handle_.random.Below(best));
    if (handle_.guide != nullptr)
      node = handle_.guide->Choose(handle_.cluster, pod, Search::kPlacement, search_.best(), node);
    // A preemptor that lands on its nominated node keeps the tie that chose it.
    if (node != cycle.cluster().StateOf(pod).nominated_node)
      RecordTie(Decide(pod), best, search_.best(best > 1 ? Decision::kListedTies : 0));
    Assume(cycle, entry, node);
  }
}

void Scheduler::HandleNoFit(Cycle& cycle, const Queue::Entry& entry) {
  std::string message = search_.FitError(cycle.nodes().count());
  const size_t gist_size = message.size();
  framework::PostFilterResult result;
  const Status status = cycle.framework().RunPostFilter(cycle, search_.diagnosis(), result);
  if (const std::string more = status.Message(); !more.empty()) message += " " + more;
  attempts_.Edit(attempts_.size() - 1).aside_size = message.size() - gist_size;
  if (result.nominated_node) Nominate(cycle.info().id, *result.nominated_node);
  RecordFailure(entry, Failure::kNoNode, std::move(message));
  const bool may_wait = backlog_use_ == BacklogUse::kAtOnce ||
                        (backlog_use_ == BacklogUse::kWhenIdle &&
                         Backlog::AreLocal(search_.diagnosis().grounds() | result.grounds));
  if (!may_wait || !status.rejected() ||
      !backlog_.Add(entry, cycle, search_.diagnosis(), result.grounds, queue_.last_event(), QueueOrder()))
    queue_.PutBack(entry, Failure::kNoNode, handle_.now, QueueOrder());
  Decide(cycle.info().id).grounds = search_.diagnosis().grounds();
  Decide(cycle.info().id).preemption_grounds = result.grounds;
  if (status.ok() && !result.victims.empty() && result.nominated_node.value_or(kNoNode) != kNoNode)
    Evict(cycle, result);
}

void Scheduler::Evict(Cycle& cycle, const framework::PostFilterResult& preemption) {
  const PodId preemptor = cycle.info().id;
  const NodeId node = *preemption.nominated_node;
  if (handle_.metrics) handle_.metrics->ObserveVictims(preemption.victims.size());
  RecordTie(Decide(preemptor), preemption.tied.size(), preemption.tied);
  for (const PodId victim : preemption.victims) __builtin_prefetch(&handle_.cluster.pods()[victim].pod->spec);
  const size_t victims_before = Decide(preemptor).victims.size();
  for (const PodId victim : preemption.victims) {
    if (!api::Contains(Decide(preemptor).victims, victim)) Decide(preemptor).victims.push_back(victim);
    if (waiting_.contains(victim)) {
      handle_.waiting_pods.Reject(victim, "preempted");
    } else if (Decision& decision = Decide(victim); decision.outcome != PodOutcome::kPreempted) {
      decision.outcome = PodOutcome::kPreempted;
      decision.node = cycle.nodes().NameOf(node);
      decision.message =
          std::string(cycle.pod().SchedulerName()) + ": preempting to accommodate a higher priority pod";
      decision.preempted_by = preemptor;
      handle_.cluster.Apply(store::Terminate{victim, /*preempted=*/true});
    }
  }
  // Only once for the same victims, or two pods could displace and wake each other for ever.
  if (Decide(preemptor).victims.size() == victims_before) return;
  const std::span<const PodId> nominated = handle_.cluster.NominatedTo(node);
  for (const PodId other : std::vector(nominated.begin(), nominated.end())) {
    if (handle_.cluster.pods()[other].priority < cycle.info().priority) Nominate(other, kNoNode);
  }
}

void Scheduler::Assume(Cycle& cycle, const Queue::Entry& entry, NodeId node) {
  handle_.cluster.Apply(store::Place{cycle.info().id, node});
  if (cycle.framework().IsRepeated(cycle)) return RunBindingCycle(cycle, entry, node);
  Status status = cycle.framework().RunReserve(cycle, node);
  if (status.ok()) status = cycle.framework().RunPermit(cycle, node);
  if (status.ok()) {
    RunBindingCycle(cycle, entry, node);
  } else if (status.code == Code::kWait) {
    waiting_[cycle.info().id] = {entry, node};
    Decide(cycle.info().id).message = status.Message();
  } else {
    Unassume(cycle, entry, node, AsFitError(status));
  }
}

bool Scheduler::FinishWaiting() {
  const auto decided = handle_.waiting_pods.TakeDecision(handle_.now);
  if (!decided) return false;
  const auto& [pod, status, since] = *decided;
  if (handle_.metrics) handle_.metrics->ObservePermitWait(status.code, handle_.now - since);
  const auto [entry, node] = std::pair(waiting_.extract(pod).mapped());
  Cycle cycle = ProfileOf(*entry.pod.info->pod)->framework.Begin(handle_, pod);
  if (!handle_.cluster.Exists(pod)) {
    cycle.framework().RunUnreserve(cycle, node);
  } else if (status.ok()) {
    RunBindingCycle(cycle, entry, node);
  } else {
    Unassume(cycle, entry, node, AsFitError(status));
  }
  return true;
}

void Scheduler::RunBindingCycle(Cycle& cycle, const Queue::Entry& entry, NodeId node) {
  Status status = cycle.framework().IsRepeated(cycle) ? Status() : cycle.framework().RunPreBind(cycle, node);
  if (status.ok()) status = BindByExtender(cycle, cycle.nodes().NameOf(node));
  if (status.code == Code::kSkip) status = cycle.framework().RunBind(cycle, node);
  if (!status.ok()) {
    Unassume(cycle, entry, node, status);
    return;
  }
  handle_.cluster.Apply(store::Start{cycle.info().id, handle_.now});
  RecordBinding(entry, cycle.nodes().NameOf(node));
  cycle.framework().RunPostBind(cycle, node);
}

// The API server takes a binding to any name. The pod then holds nothing, and no kubelet sees it.
void Scheduler::BindToUnknownNode(Cycle& cycle, const Queue::Entry& entry, const std::string& node) {
  Nominate(cycle.info().id, kNoNode);
  if (const Status status = BindByExtender(cycle, node); status.code == Code::kError) {
    Fail(entry, Failure::kError, status.Message());
  } else {
    RecordBinding(entry, node);
  }
}

void Scheduler::RecordBinding(const Queue::Entry& entry, const std::string& node) {
  Decision& decision = Decide(entry.pod.info->id);
  decision.outcome = PodOutcome::kScheduled;
  decision.node = node;
  decision.message.clear();
  queue_.Notify(Queue::Event::kProgress);
  if (!handle_.metrics) return;
  handle_.metrics->CountAttempt(entry.pod.info->pod->SchedulerName(), "scheduled");
  handle_.metrics->ObserveAttemptsOfPod(entry.failures + 1);
}

void Scheduler::Unassume(Cycle& cycle, const Queue::Entry& entry, NodeId node, const Status& status) {
  cycle.framework().RunUnreserve(cycle, node);
  handle_.cluster.Apply(store::Remove{cycle.info().id});
  queue_.Notify(Queue::Event::kReleased);
  const Failure rejection = status.code == Code::kPending ? Failure::kPending : Failure::kRefused;
  Fail(entry, status.rejected() ? rejection : Failure::kError, status.Message());
}

}  // namespace schedlab::scheduler
