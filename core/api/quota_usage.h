#pragma once

#include "api/object.h"

// Kubernetes' quota evaluators: what an object takes of each resource that a quota limits. Zeros are left
// out, and an object outside the quota's scopes takes nothing.
namespace schedlab::api {

// It stands between a class and the resource that its claims take.
inline constexpr std::string_view kStorageClassQuotaInfix = ".storageclass.storage.k8s.io/";

// count/deployments.apps
std::string CounterOf(const Kind& kind);

bool IsInScope(const Pod& pod, const ResourceQuota& quota);

// A pod that has finished, or that is `overdue` to be gone, counts only towards count/pods.
ResourceList QuotaUsage(const Pod& pod, const ResourceQuota& quota, bool overdue = false);
ResourceList QuotaUsage(const PersistentVolumeClaim& claim, const ResourceQuota& quota);
ResourceList QuotaUsage(const ResourceClaim& claim, const ResourceQuota& quota);
ResourceList QuotaUsage(const Service& service, const ResourceQuota& quota);
// Of a kind whose objects are only counted.
ResourceList CountedUsage(const ObjectMeta& object, const ResourceQuota& quota);
template <typename T>
ResourceList QuotaUsage(const T& object, const ResourceQuota& quota) {
  return CountedUsage(object.metadata, quota);
}

}  // namespace schedlab::api
