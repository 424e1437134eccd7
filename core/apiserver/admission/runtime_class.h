#pragma once

#include "api/pod.h"
#include "api/policy.h"
#include "apiserver/refusal.h"
#include "apiserver/store/store.h"

namespace schedlab::apiserver {

// Gives a new pod the overhead, node selector and tolerations of its RuntimeClass.
class RuntimeClassPlugin {
 public:
  explicit RuntimeClassPlugin(const store::Store& store) : store_(store) {}

  Verdict Mutate(const api::ObjectMeta& pod, api::PodSpec& spec) const;
  Verdict Validate(const api::Pod& pod) const;

 private:
  const api::RuntimeClass* ClassOf(const api::PodSpec& spec) const;

  const store::Store& store_;
};

}  // namespace schedlab::apiserver
