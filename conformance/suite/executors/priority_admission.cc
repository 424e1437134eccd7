// See docs/fixtures/priority-admission.md.
#include <optional>
#include <string>
#include <variant>

#include "apiserver/admission/plugins.h"
#include "suite/case.h"
#include "suite/world.h"

namespace schedlab::conformance {
namespace {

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
Json DefaultOf(const store::Store& store) {
  api::PodSpec spec;
  const Verdict refusal = apiserver::AdmitPriority(store, {.kind = "Pod"}, spec);
  return refusal ? Json(refusal->message) : PriorityOf(spec);
}

Verdict CreatePod(const store::Store& store, const api::Pod& pod, Json& out) {
  api::PodSpec spec = *pod.spec;
  // The API server may call a mutating plugin a second time.
  for (int call = 0; call < 2; ++call) {
    if (Verdict refusal = apiserver::AdmitPriority(store, pod.metadata, spec)) return refusal;
  }
  out["spec"] = PriorityOf(spec);
  return std::nullopt;
}

Json RunPriorityAdmission(Case& test) {
  const api::Objects objects = ReadObjects(test);
  store::Store store;
  for (const auto& stored : objects.All<api::PriorityClass>()) store.Put(stored);

  Json out = Json::Map({{"defaultBefore", DefaultOf(store)}});
  Verdict refusal;
  if (const Value name = test["delete"]; name.exists()) {
    const auto found = store.Find<api::PriorityClass>({}, name.text());
    if (!found) test.Fail(name, "`objects` has no PriorityClass of this name");
    store.Apply(store::Delete{{*store.IdOf(found), found}});
  }
  if (const Value written = test["apply"]; written.exists()) {
    const auto applied = std::get<api::Ref<api::PriorityClass>>(DecodeObject(test, written, "PriorityClass"));
    refusal = apiserver::ValidateOneDefault(store, *applied);
    if (!refusal) store.Put(applied);
  }
  out["defaultAfter"] = DefaultOf(store);
  if (const Value pod = test["pod"]; pod.exists() && !refusal)
    refusal = CreatePod(store, *DecodePod(test, pod), out);
  out["admitted"] = !refusal;
  out["message"] = refusal ? refusal->message : std::string();
  return out;
}

const Executor kPriorityAdmissionExecutor("priorityAdmission", RunPriorityAdmission);

}  // namespace
}  // namespace schedlab::conformance
