#pragma once

#include <functional>
#include <type_traits>

#include "api/quota_usage.h"
#include "apiserver/refusal.h"
#include "apiserver/store/store.h"

// ResourceQuota is the last plugin. The server takes several quotas in no set order; here the earliest comes
// first.
namespace schedlab::apiserver {

// Refuses a pod that leaves out a request or a limit of cpu or memory which a quota restricts.
Verdict ValidateQuotaConstraints(const store::Store& store, const api::Pod& pod);

// `usage` gives what the object takes of a quota: its new version, or else the one that it replaces.
using UsageOfVersion = std::function<api::ResourceList(const api::ResourceQuota&, bool is_new)>;
Verdict ValidateQuotaUsage(const store::Store& store, const api::ObjectMeta& object,
                           const UsageOfVersion& usage);

// An update is charged what it takes beyond `old`.
template <typename T>
Verdict ValidateQuota(const store::Store& store, const T& object, const T* old = nullptr) {
  if (store.quotas().In(object.metadata.namespace_name).empty()) return std::nullopt;
  if constexpr (std::is_same_v<T, api::Pod>) {
    if (old == nullptr && store::IsPreexisting(object)) return std::nullopt;
    if (Verdict refusal = old == nullptr ? ValidateQuotaConstraints(store, object) : Verdict())
      return refusal;
  }
  return ValidateQuotaUsage(store, object.metadata, [&](const api::ResourceQuota& quota, bool is_new) {
    const T* version = is_new ? &object : old;
    return version != nullptr ? api::QuotaUsage(*version, quota) : api::ResourceList();
  });
}

}  // namespace schedlab::apiserver
