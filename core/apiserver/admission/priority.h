#pragma once

#include "api/pod.h"
#include "api/policy.h"
#include "apiserver/refusal.h"
#include "apiserver/store/store.h"

namespace schedlab::apiserver {

// Gives a pod the priority and preemption policy of its class, and allows only one default class.
class PriorityPlugin {
 public:
  explicit PriorityPlugin(const store::Store& store) : store_(store) {}

  Verdict Mutate(const api::ObjectMeta& pod, api::PodSpec& spec) const;
  // An update keeps what the pod was given, whatever has become of its class.
  static void MutateUpdate(api::PodSpec& spec, const api::PodSpec& old);
  Verdict Validate(const api::PriorityClass& object) const;

 private:
  const api::PriorityClass* Default() const;

  const store::Store& store_;
};

}  // namespace schedlab::apiserver
