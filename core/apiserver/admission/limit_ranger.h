#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "api/pod.h"
#include "api/policy.h"
#include "apiserver/refusal.h"

namespace schedlab::apiserver {

// Gives containers the default resources of their namespace, and holds pods and claims to its bounds.
// The server takes several LimitRanges in no set order; here the earliest comes first.
class LimitRangerPlugin {
 public:
  void Watch(const api::Ref<api::LimitRange>& stored);
  void Forget(const api::LimitRange& deleted);

  void Mutate(api::ObjectMeta& pod, api::PodSpec& spec) const;
  Verdict Validate(const api::Pod& pod) const;
  Verdict Validate(const api::PersistentVolumeClaim& claim) const;

 private:
  std::span<const api::Ref<api::LimitRange>> RangesFor(const api::ObjectMeta& object) const;

  std::map<std::string, std::vector<api::Ref<api::LimitRange>>> by_namespace_;
};

}  // namespace schedlab::apiserver
