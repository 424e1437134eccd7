#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "scheduler/queue.h"

namespace schedlab::scheduler {

// The pods that have found no node while a load plays, or in a run of very many steps. To try each again
// after every event would take the length of the queue times the number of events. Here replicas wait in one
// line, whose first speaks for all, and a line is passed over unless a node has changed in a way that could
// help it. So these pods have no back-off, and keep their places in the order of the queue.
class Backlog {
 public:
  // Whether each of these hangs on one node alone.
  static bool AreLocal(framework::Grounds grounds);

  // Takes the pod unless its rejection may be its own, and not its replicas' too. `of_preemption` are the
  // grounds on which that has failed, and `event` is the queue's last.
  bool Add(Queue::Entry entry, const framework::Cycle& cycle, const framework::Diagnosis& diagnosis,
           framework::Grounds of_preemption, uint64_t event, const Queue::Order& order);
  // For a pod that stays out of the queue for as long as it does not change itself.
  void Hold(const Queue::Entry& entry) { ++held_.emplace_back(entry).failures; }
  // The foremost pod that might fit by now.
  std::optional<Queue::Entry> TakeHopeful(const cluster::Cluster& cluster, uint64_t event,
                                          const Queue::Order& order) {
    return event == settled_at_ || lines_.empty() ? std::nullopt : Search(cluster, event, order);
  }
  std::vector<Queue::Entry> TakeAll();
  // Returns whether it was there.
  bool Remove(cluster::PodId pod, const Queue::Order& order);

 private:
  struct Line {
    const api::PodSpec* spec;  // With the class of their labels, what makes pods replicas.
    uint32_t labels;
    std::vector<Queue::Entry> pods;  // A heap, and never empty.
    cluster::Amounts lacked;         // What they need of each resource that some node was short of.
    int32_t preempts_below = 0;
    bool is_local = true;  // Whether each node has turned them down for what is on that node alone.
    // When they were last known to fit nowhere.
    uint64_t event = 0;
    uint64_t version = 0;

    bool MayFitOn(const cluster::Cluster& cluster, cluster::NodeId node) const;
    bool IsHopeful(const cluster::Cluster& cluster, uint64_t last_event);
  };

  std::optional<Queue::Entry> Search(const cluster::Cluster& cluster, uint64_t event,
                                     const Queue::Order& order);

  std::vector<Line> lines_;
  std::vector<Queue::Entry> held_;
  uint64_t settled_at_ = 0;  // The last event after which no line was hopeful.
};

}  // namespace schedlab::scheduler
