#include <fmt/format.h>

#include <tuple>

#include "apiserver/admission/plugins.h"

namespace schedlab::apiserver {
namespace {

template <typename T>
Verdict Mismatch(const api::ObjectMeta& pod, std::string field, std::string_view what, T given, T computed) {
  return ForbiddenUnnamed(
      pod, std::move(field),
      fmt::format("the {} ({}) must not be provided in pod spec; priority admission controller "
                  "computed {} from the given PriorityClass name",
                  what, given, computed));
}

// A cluster can come to have several, by a race.
const api::PriorityClass* DefaultPriorityClass(const store::Store& store) {
  const auto rank = [](const api::PriorityClass& one) { return std::tie(one.value, one.metadata.name); };
  const api::PriorityClass* lowest = nullptr;
  store.ForEach<api::PriorityClass>([&](const auto& one) {
    if (one->global_default && (lowest == nullptr || rank(*one) < rank(*lowest))) lowest = one.get();
  });
  return lowest;
}

}  // namespace

Verdict AdmitPriority(const store::Store& store, const api::ObjectMeta& pod, api::PodSpec& spec) {
  const bool named = !spec.priority_class_name.empty();
  const api::PriorityClass* chosen = named
                                         ? store.Find<api::PriorityClass>({}, spec.priority_class_name).get()
                                         : DefaultPriorityClass(store);
  if (named && chosen == nullptr) {
    return ForbiddenUnnamed(pod, "spec.priorityClassName",
                            fmt::format("no PriorityClass with name {} was found", spec.priority_class_name));
  }
  const int32_t priority = chosen != nullptr ? chosen->value : 0;
  const std::string_view policy =
      chosen != nullptr ? std::string_view(chosen->preemption_policy) : "PreemptLowerPriority";
  if (spec.priority && *spec.priority != priority) {
    return Mismatch(pod, "spec.priority", "integer value of priority", *spec.priority, priority);
  }
  if (spec.preemption_policy && *spec.preemption_policy != policy) {
    return Mismatch<std::string_view>(pod, "spec.preemptionPolicy", "string value of PreemptionPolicy",
                                      *spec.preemption_policy, policy);
  }
  if (chosen != nullptr) spec.priority_class_name = chosen->metadata.name;
  spec.priority = priority;
  spec.preemption_policy = policy;
  return std::nullopt;
}

void KeepPriority(api::PodSpec& spec, const api::PodSpec& old) {
  if (!spec.priority) spec.priority = old.priority;
  if (!spec.preemption_policy) spec.preemption_policy = old.preemption_policy;
}

Verdict ValidateOneDefault(const store::Store& store, const api::PriorityClass& object) {
  const api::PriorityClass* current = object.global_default ? DefaultPriorityClass(store) : nullptr;
  if (current == nullptr || current->metadata.name == object.metadata.name) {
    return std::nullopt;
  }
  return Forbidden(object.metadata, "globalDefault",
                   fmt::format("PriorityClass {} is already marked as default. Only one default can exist",
                               current->metadata.name));
}

}  // namespace schedlab::apiserver
