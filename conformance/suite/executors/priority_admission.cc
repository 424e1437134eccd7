// See docs/fixtures/priority-admission.md.
#include <algorithm>
#include <optional>
#include <string>
#include <variant>

#include "apiserver/admission/priority.h"
#include "suite/case.h"
#include "suite/world.h"

namespace schedlab::conformance {
namespace {

using apiserver::PriorityPlugin;
using apiserver::Verdict;
using document::Value;

Json PriorityOf(const api::PodSpec& spec) {
  Json out = Json::Map();
  if (!spec.priority_class_name.empty()) out["priorityClassName"] = spec.priority_class_name;
  if (spec.priority) out["priority"] = *spec.priority;
  if (spec.preemption_policy) out["preemptionPolicy"] = *spec.preemption_policy;
  return out;
}

// What a pod that names no class is given.
Json DefaultOf(const PriorityPlugin& plugin) {
  api::PodSpec spec;
  const Verdict refusal = plugin.Mutate({.kind = "Pod"}, spec);
  return refusal ? Json(refusal->message) : PriorityOf(spec);
}

Verdict CreatePod(const PriorityPlugin& plugin, const api::Pod& pod, Json& out) {
  api::PodSpec spec = *pod.spec;
  // The API server may call a mutating plugin a second time.
  for (int call = 0; call < 2; ++call) {
    if (Verdict refusal = plugin.Mutate(pod.metadata, spec)) return refusal;
  }
  out["spec"] = PriorityOf(spec);
  return std::nullopt;
}

Json RunPriorityAdmission(Case& test) {
  const api::Objects objects = ReadObjects(test);
  const auto& classes = objects.All<api::PriorityClass>();
  PriorityPlugin plugin;
  for (const auto& stored : classes) plugin.Watch(stored);

  Json out = Json::Map({{"defaultBefore", DefaultOf(plugin)}});
  Verdict refusal;
  if (const Value name = test["delete"]; name.exists()) {
    const auto found = std::ranges::find_if(
        classes, [&](const auto& stored) { return stored->metadata.name == name.text(); });
    if (found == classes.end()) test.Fail(name, "`objects` has no PriorityClass of this name");
    plugin.Forget(**found);
  }
  if (const Value written = test["apply"]; written.exists()) {
    const auto applied = std::get<api::Ref<api::PriorityClass>>(DecodeObject(test, written, "PriorityClass"));
    refusal = plugin.Validate(*applied);
    if (!refusal) plugin.Watch(applied);
  }
  out["defaultAfter"] = DefaultOf(plugin);
  if (const Value pod = test["pod"]; pod.exists() && !refusal)
    refusal = CreatePod(plugin, *DecodePod(test, pod), out);
  out["admitted"] = !refusal;
  out["message"] = refusal ? refusal->message : std::string();
  return out;
}

const Executor kPriorityAdmissionExecutor("priorityAdmission", RunPriorityAdmission);

}  // namespace
}  // namespace schedlab::conformance
