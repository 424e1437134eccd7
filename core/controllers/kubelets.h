#pragma once

#include <map>
#include <vector>

#include "controllers/controller.h"
#include "kubelet/admission.h"

namespace schedlab::controllers {

// Puts each pod that is bound to a node before its kubelet, and carries out the verdict.
class Kubelets : public Controller {
 public:
  void OnChange(const Context& context, const store::Change& change) override;
  void Sync(const Context& context) override;

  // Null for a pod that has not met a kubelet in this run.
  const kubelet::Verdict* VerdictOn(PodId pod) const;
  // The critical pod that a kubelet evicted this one for, or null.
  const PodId* EvictedFor(PodId pod) const;

 private:
  // For a pod that names its node. Returns whether it is new to the kubelet.
  static bool Place(const Context& context, PodId pod);
  void Admit(cluster::Cluster& cluster, PodId pod);

  std::vector<PodId> arrived_;
  std::vector<bool> met_;                      // By pod.
  std::map<PodId, kubelet::Verdict> notable_;  // All but the plain admissions.
  std::map<PodId, PodId> evictions_;
  kubelet::Verdict plain_;
};

// The warning for a pod that names a node which is not there.
Diagnostic UnknownNode(const api::Pod& pod);

}  // namespace schedlab::controllers
