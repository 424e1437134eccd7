#include "apiserver/admission/priority.h"

#include <fmt/format.h>

namespace schedlab::apiserver {
namespace {

template <typename T>
Verdict Mismatch(const api::ObjectMeta& pod, std::string field, std::string_view what, T given, T computed) {
  return Forbidden(pod, std::move(field),
                   fmt::format("the {} ({}) must not be provided in pod spec; priority admission controller "
                               "computed {} from the given PriorityClass name",
                               what, given, computed));
}

}  // namespace

void PriorityPlugin::Watch(const api::Ref<api::PriorityClass>& stored) {
  Forget(*stored);
  classes_[stored->metadata.name] = stored;
  if (stored->global_default) defaults_[stored->metadata.name] = stored;
}

void PriorityPlugin::Forget(const api::PriorityClass& deleted) {
  defaults_.erase(deleted.metadata.name);
  classes_.erase(deleted.metadata.name);
}

const api::PriorityClass* PriorityPlugin::Default() const {
  const auto lowest =
      std::ranges::min_element(defaults_, {}, [](const auto& one) { return one.second->value; });
  return lowest != defaults_.end() ? lowest->second.get() : nullptr;
}

Verdict PriorityPlugin::Mutate(const api::ObjectMeta& pod, api::PodSpec& spec) const {
  const api::PriorityClass* chosen = Default();
  if (!spec.priority_class_name.empty()) {
    const auto named = classes_.find(spec.priority_class_name);
    if (named == classes_.end()) {
      return Forbidden(pod, "spec.priorityClassName",
                       fmt::format("no PriorityClass with name {} was found", spec.priority_class_name));
    }
    chosen = named->second.get();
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

void PriorityPlugin::MutateUpdate(api::PodSpec& spec, const api::PodSpec& old) {
  if (!spec.priority) spec.priority = old.priority;
  if (!spec.preemption_policy) spec.preemption_policy = old.preemption_policy;
}

Verdict PriorityPlugin::Validate(const api::PriorityClass& object) const {
  const api::PriorityClass* current = Default();
  if (!object.global_default || current == nullptr || current->metadata.name == object.metadata.name) {
    return std::nullopt;
  }
  return Forbidden(object.metadata, "globalDefault",
                   fmt::format("PriorityClass {} is already marked as default. Only one default can exist",
                               current->metadata.name));
}

}  // namespace schedlab::apiserver
