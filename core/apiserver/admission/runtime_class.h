#pragma once

#include <map>
#include <string>

#include "api/pod.h"
#include "api/policy.h"
#include "apiserver/refusal.h"

namespace schedlab::apiserver {

// Gives a new pod the overhead, node selector and tolerations of its RuntimeClass.
class RuntimeClassPlugin {
 public:
  void Watch(const api::Ref<api::RuntimeClass>& stored) { classes_[stored->metadata.name] = stored; }
  void Forget(const api::RuntimeClass& deleted) { classes_.erase(deleted.metadata.name); }

  Verdict Mutate(const api::ObjectMeta& pod, api::PodSpec& spec) const;
  Verdict Validate(const api::Pod& pod) const;

 private:
  const api::RuntimeClass* ClassOf(const api::PodSpec& spec) const;

  std::map<std::string, api::Ref<api::RuntimeClass>> classes_;
};

}  // namespace schedlab::apiserver
