#pragma once

#include <map>
#include <string>

#include "api/pod.h"
#include "api/policy.h"
#include "apiserver/refusal.h"

namespace schedlab::apiserver {

// Gives a pod the priority and preemption policy of its class, and allows only one default class.
class PriorityPlugin {
 public:
  void Watch(const api::Ref<api::PriorityClass>& stored);
  void Forget(const api::PriorityClass& deleted);

  Verdict Mutate(const api::ObjectMeta& pod, api::PodSpec& spec) const;
  // An update keeps what the pod was given, whatever has become of its class.
  static void MutateUpdate(api::PodSpec& spec, const api::PodSpec& old);
  Verdict Validate(const api::PriorityClass& object) const;

 private:
  using Classes = std::map<std::string, api::Ref<api::PriorityClass>>;

  const api::PriorityClass* Default() const;

  Classes classes_;
  Classes defaults_;  // A cluster can come to have several, by a race.
};

}  // namespace schedlab::apiserver
