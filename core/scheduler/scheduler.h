#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "config/configuration.h"
#include "framework/cycle.h"
#include "scheduler/backlog.h"
#include "scheduler/decision.h"
#include "scheduler/node_search.h"
#include "scheduler/profile.h"
#include "scheduler/queue.h"

namespace schedlab::scheduler {

// kube-scheduler's main loop over one cluster. A cycle takes no time; the caller moves the clock.
// A copy is a fork.
class Scheduler {
 public:
  Scheduler(const config::Configuration& configuration, const config::Release& release,
            std::vector<Profile> profiles, framework::Handle handle);

  // Takes charge of a pod of the cluster that has no node.
  void Add(PodId pod);
  // Leaves a pod waiting as the input says that it does. Add then passes over it.
  void Believe(PodId pod, PodOutcome outcome, std::string message);
  // Takes a pod out of the queue, to be added again. Returns whether it was there.
  bool Withdraw(PodId pod) { return queue_.Remove(pod, QueueOrder()) || backlog_.Remove(pod, QueueOrder()); }
  // The pod has been deleted from the cluster.
  void OnPodDeleted(PodId pod);
  // Binds or releases one pod whose wait at Permit is over. Returns false if there is none.
  bool FinishWaiting();
  // Runs one scheduling cycle. Returns false if no pod can be tried at this time.
  bool ScheduleOne();
  // When it will next have something to do, if nothing else happens.
  std::optional<api::Time> NextDeadline() const;
  // Something else has changed the cluster, so rejected pods get another attempt.
  void OnClusterChanged() { queue_.Notify(Queue::Event::kProgress); }
  // The same for what can help only the pods that have found no node.
  void OnReleased() { queue_.Notify(Queue::Event::kReleased); }
  // Whether pods that find no node go into the Backlog, and when one that might fit comes out.
  enum class BacklogUse : uint8_t {
    kOff,
    kAtOnce,
    kWhenIdle,  // As from the queue. It takes only pods that each node has turned down for what is on it.
  };
  // When it goes off, each is tried again.
  void UseBacklog(BacklogUse use);
  BacklogUse backlog_use() const { return backlog_use_; }

  // Frees what it knows of a deleted pod.
  void Forget(PodId pod);
  // Frees most of the attempts so far, which can then not be explained.
  void ForgetAttempts() { attempts_.CutBefore(attempts_.size()); }

  framework::Handle& handle() { return handle_; }
  const framework::Handle& handle() const { return handle_; }
  const std::vector<Profile>& profiles() const { return profiles_; }
  const store::Pages<Attempt>& attempts() const { return attempts_; }
  // That of the last attempt.
  const NodeSearch& search() const { return search_; }
  // Null for a pod that it has neither decided on nor evicted.
  const Decision* DecisionOn(PodId pod) const;
  // The attempt that left the pod Unschedulable, or null.
  const Attempt* RejectionOf(PodId pod) const;
  size_t queued_count() const { return queued_count_; }
  size_t attempted_count() const { return attempted_count_; }
  size_t retry_count() const { return attempts_.size() - std::min(attempts_.size(), attempted_count_); }

 private:
  const Queue::Order& QueueOrder() const;
  std::vector<Profile>::iterator ProfileOf(const api::Pod& pod);
  Decision& Decide(PodId pod);

  void RunSchedulingCycle(const Queue::Entry& entry);
  void HandleNoFit(framework::Cycle& cycle, const Queue::Entry& entry);
  void Evict(framework::Cycle& cycle, const framework::PostFilterResult& preemption);
  void Assume(framework::Cycle& cycle, const Queue::Entry& entry, NodeId node);
  void RunBindingCycle(framework::Cycle& cycle, const Queue::Entry& entry, NodeId node);
  void BindToUnknownNode(framework::Cycle& cycle, const Queue::Entry& entry, const std::string& node);
  void RecordBinding(const Queue::Entry& entry, const std::string& node);

  void Unassume(framework::Cycle& cycle, const Queue::Entry& entry, NodeId node,
                const framework::Status& status);
  void RecordFailure(const Queue::Entry& entry, Queue::Failure failure, std::string message);
  void Fail(const Queue::Entry& entry, Queue::Failure failure, std::string message);
  void Nominate(PodId pod, NodeId node);

  framework::Handle handle_;
  std::vector<Profile> profiles_;
  Queue queue_;
  Backlog backlog_;
  BacklogUse backlog_use_ = BacklogUse::kOff;
  std::map<PodId, std::pair<Queue::Entry, NodeId>> waiting_;
  NodeSearch search_;
  size_t next_start_ = 0;  // A position in the order of nodes.

  store::Pages<Attempt> attempts_;
  store::Pages<std::optional<Decision>, 16> decisions_;  // By pod.
  size_t queued_count_ = 0;
  size_t attempted_count_ = 0;
};

}  // namespace schedlab::scheduler
