// See docs/fixtures/priority-admission.md.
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
  store::Store store;
  for (const auto& stored : objects.All<api::PriorityClass>()) store.Put(stored);
  const PriorityPlugin plugin(store);

  Json out = Json::Map({{"defaultBefore", DefaultOf(plugin)}});
  Verdict refusal;
  if (const Value name = test["delete"]; name.exists()) {
    const auto found = store.Find<api::PriorityClass>({}, name.text());
    if (!found) test.Fail(name, "`objects` has no PriorityClass of this name");
    store.Apply(store::Delete{{*store.IdOf(found), found}});
  }
  if (const Value written = test["apply"]; written.exists()) {
    const auto applied = std::get<api::Ref<api::PriorityClass>>(DecodeObject(test, written, "PriorityClass"));
    refusal = plugin.Validate(*applied);
    if (!refusal) store.Put(applied);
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
