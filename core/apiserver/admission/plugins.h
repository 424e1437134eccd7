#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include "apiserver/refusal.h"
#include "apiserver/store/store.h"

// The admission plugins, each in the file of its name. They read their classes and ranges from the store.
namespace schedlab::apiserver {

// The refusal of a mutating plugin. Those run before a name is generated, so it names such a pod by its
// prefix.
Verdict ForbiddenUnnamed(const api::ObjectMeta& pod, std::string field, std::string reason);

// LimitRanger gives containers the default resources of their namespace, and holds pods and claims to its
// bounds. The server takes several LimitRanges in no set order; here the earliest comes first.
void AdmitLimits(const store::Store& store, api::ObjectMeta& pod, api::PodSpec& spec);
Verdict ValidateLimits(const store::Store& store, const api::Pod& pod);
Verdict ValidateLimits(const store::Store& store, const api::PersistentVolumeClaim& claim);

// Priority gives a pod the priority and preemption policy of its class, and allows only one default class.
Verdict AdmitPriority(const store::Store& store, const api::ObjectMeta& pod, api::PodSpec& spec);
// An update keeps what the pod was given, whatever has become of its class.
void KeepPriority(api::PodSpec& spec, const api::PodSpec& old);
Verdict ValidateOneDefault(const store::Store& store, const api::PriorityClass& object);

// DefaultTolerationSeconds lets a pod stay five minutes on a node that is not ready or unreachable, unless it
// says otherwise.
void AddDefaultTolerations(api::PodSpec& spec);

// DefaultStorageClass gives a new claim that names no class the newest of those marked as default.
void AdmitStorageClass(const store::Store& store, api::PersistentVolumeClaim& claim);

// RuntimeClass gives a new pod the overhead, node selector and tolerations of its class.
Verdict AdmitRuntimeClass(const store::Store& store, const api::ObjectMeta& pod, api::PodSpec& spec);
Verdict ValidateRuntimeClass(const store::Store& store, const api::Pod& pod);
// Whether `wide` makes `narrow` needless.
bool Covers(const api::Toleration& wide, const api::Toleration& narrow);
// Appends `more`, and drops all that are needless.
void MergeTolerations(std::vector<api::Toleration>& tolerations, const std::vector<api::Toleration>& more);

struct SystemPriorityClass {
  std::string_view name;
  int32_t value;
};

// Every cluster has these.
inline constexpr auto kSystemPriorityClasses = std::to_array<SystemPriorityClass>(
    {{"system-node-critical", 2'000'001'000}, {"system-cluster-critical", 2'000'000'000}});

inline const SystemPriorityClass* FindSystemPriorityClass(std::string_view name) {
  const auto found = std::ranges::find(kSystemPriorityClasses, name, &SystemPriorityClass::name);
  return found != kSystemPriorityClasses.end() ? &*found : nullptr;
}

}  // namespace schedlab::apiserver
