#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string_view>
#include <vector>

#include "framework/cycle.h"
#include "schedlab.h"

namespace schedlab::answers {

// Tells whether nothing but the scheduler's filters decides how many more replicas run. Where it is in doubt,
// it says no, and they are placed one by one.
class Premises {
 public:
  // `base` has settled, and must outlive this.
  explicit Premises(const Run& base);

  // Of the cluster, whatever the workload.
  bool MayHold() const { return may_hold_; }
  // `probe` is a fork with two more replicas. Whether each further one would be like them.
  bool HoldFor(const simulation::Simulation& probe, cluster::PodId first, cluster::PodId second) const;
  // Whether the cycle's pod, and its replicas, would start and stay on any of these nodes.
  bool HoldOn(const framework::Cycle& cycle, const cluster::NodeSet& nodes) const;
  // Whether the room that the cycle's pod makes by preemption would be its own.
  bool HoldForPreemption(const framework::Cycle& cycle) const;

 private:
  void SurveyNodes(const cluster::NodeTable& nodes);
  void SurveyPods(const simulation::Simulation& simulation);
  void SurveyStorage(const cluster::Cluster& cluster);
  bool GetVolumesOfTheirOwn(const api::Pod& first, const api::Pod& second) const;

  bool may_hold_;
  // The nodes in sets whose kubelets judge a pod alike, each with one of its members.
  std::vector<std::pair<cluster::NodeId, cluster::NodeSet>> kubelets_;
  cluster::NodeSet fickle_;   // A pod may be placed there, and not start or not stay.
  bool any_refused_ = false;  // Whether the API server refuses some workload's pods.
  bool ordinals_matter_ = false;
  int32_t highest_waiting_ = INT32_MIN;  // Of the priorities.
  bool storage_is_endless_ = false;
  // Namespaces.
  std::set<std::string_view> waiting_for_spread_;
  std::set<std::string_view> with_idle_claims_;
};

}  // namespace schedlab::answers
