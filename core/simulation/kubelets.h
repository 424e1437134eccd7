#pragma once

#include <map>
#include <vector>

#include "cluster/cluster.h"
#include "kubelet/admission.h"

namespace schedlab::simulation {

// Puts each pod that starts before its node's kubelet, and carries out the verdict.
class Kubelets {
 public:
  // Catches up with the cluster's journal.
  void Sync(cluster::Cluster& cluster);

  // Null for a pod that has not met a kubelet in this run.
  const kubelet::Verdict* VerdictOn(cluster::PodId pod) const;
  // The critical pod that a kubelet evicted this one for, or null.
  const cluster::PodId* EvictedFor(cluster::PodId pod) const;

 private:
  void Admit(cluster::Cluster& cluster, cluster::PodId pod);

  size_t seen_ = 0;
  std::vector<bool> met_;                               // By pod.
  std::map<cluster::PodId, kubelet::Verdict> notable_;  // All but the plain admissions.
  std::map<cluster::PodId, cluster::PodId> evictions_;
  kubelet::Verdict plain_;
};

}  // namespace schedlab::simulation
