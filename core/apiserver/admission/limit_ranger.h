#pragma once

#include "api/pod.h"
#include "api/policy.h"
#include "apiserver/refusal.h"
#include "apiserver/store/store.h"

namespace schedlab::apiserver {

// Gives containers the default resources of their namespace, and holds pods and claims to its bounds.
// The server takes several LimitRanges in no set order; here the earliest comes first.
class LimitRangerPlugin {
 public:
  explicit LimitRangerPlugin(const store::Store& store) : store_(store) {}

  void Mutate(api::ObjectMeta& pod, api::PodSpec& spec) const;
  Verdict Validate(const api::Pod& pod) const;
  Verdict Validate(const api::PersistentVolumeClaim& claim) const;

 private:
  const store::Store& store_;
};

}  // namespace schedlab::apiserver
