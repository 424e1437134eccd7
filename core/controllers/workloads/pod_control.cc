// How every workload controller makes and deletes pods.
#include <fmt/format.h>

#include "api/names.h"
#include "apiserver/admission/resource_quota.h"
#include "apiserver/admission/webhooks.h"
#include "apiserver/api_server.h"
#include "controllers/workloads/managed.h"

namespace schedlab::controllers {
namespace {

constexpr size_t kSuffixLength = 5;
constexpr size_t kHashLength = 10;
// Kubernetes would go on for ever where each new pod is refused or evicted in turn.
constexpr int kMaxRefusals = 3;
constexpr int64_t kMaxPodsPerReplica = 10;
constexpr int64_t kSparePods = 100;

// Empty while it may go on.
std::string_view WhyGiveUp(const Managed& workload) {
  if (workload.refused >= kMaxRefusals)
    return "kubelets keep refusing its pods, which Kubernetes would replace without end";
  const bool churns = workload.created > (kMaxPodsPerReplica * workload.desired) + kSparePods;
  return churns ? "its pods keep being removed, and Kubernetes would replace them without end" : "";
}

std::string RefusalKey(const Managed& workload, uint64_t revision) {
  const api::ObjectMeta& metadata = workload.object->metadata;
  return fmt::format("{} {} {}", metadata.Key(), metadata.kind, revision);
}

void NoteRefusedPod(const Context& context, Managed& workload, const api::Workload& owner,
                    const api::Pod& pod, apiserver::Refusal refusal) {
  for (Diagnostic& cause : refusal.diagnostics) cause.field.insert(0, "spec.template.");
  std::string message = "Error creating: " + refusal.message;
  if (owner.metadata.kind == "StatefulSet") {
    message = StatefulPodFailure(owner, pod, refusal.message);
  } else {
    --workload.names_drawn;  // So that the names of its pods do not depend on how often it has tried.
  }
  NoteRefusal(context, workload, owner, {std::move(message), std::move(refusal.diagnostics)});
}

}  // namespace

std::string StatefulPodFailure(const api::Workload& set, const api::Pod& pod, std::string_view error) {
  return fmt::format("create Pod {} in StatefulSet {} failed error: {}", pod.metadata.name, set.metadata.name,
                     error);
}

void NoteRefusal(const Context& context, Managed& workload, const api::Workload& owner,
                 FailedCreate failure) {
  if (!api::Contains(workload.retried, owner.revision))
    context.Notify(owner.metadata, failure.reason, failure.message);
  Diagnostics& warnings = context.history.refusals[RefusalKey(workload, owner.revision)];
  for (Diagnostic& cause : failure.causes) {
    warnings.push_back({Severity::kWarning, "failed-create",
                        fmt::format("{} cannot make its pods: {}", workload.object->Name(), cause.message),
                        std::move(cause.field), std::move(cause.position)});
  }
  workload.failures[owner.revision] = {std::move(failure.message), true};
}

void ForgetRefusal(const Context& context, Managed& workload, uint64_t revision) {
  const auto failure = workload.failures.find(revision);
  if (failure == workload.failures.end() || !failure->second.second) return;
  workload.failures.erase(failure);
  context.history.refusals.erase(RefusalKey(workload, revision));
}

void ForgetRefusals(const Context& context, Managed& workload) {
  workload.retried.clear();
  for (const auto& [revision, failure] : workload.failures) workload.retried.push_back(revision);
  for (const uint64_t revision : workload.retried) ForgetRefusal(context, workload, revision);
}

const std::string* RefusalOf(const Managed& workload) {
  const std::string* found = nullptr;
  for (const auto& [revision, failure] : workload.failures) {
    if (failure.second && (found == nullptr || revision == workload.object->revision)) found = &failure.first;
  }
  return found;
}

std::string RevisionLabel(const Managed& workload, uint64_t revision, const std::string& prefix) {
  const auto known = workload.revision_labels.find(revision);
  return known != workload.revision_labels.end() ? known->second
                                                 : prefix + api::NameSuffix(revision, kHashLength);
}

std::string NextName(Managed& workload, const std::string& prefix) {
  // The stride has no factor in common with the number of suffixes, 27^5, so none repeats.
  constexpr uint64_t kStride = 8'868'113;
  const uint64_t start = api::StableHash(workload.object->metadata.Key()) >> 32;
  return prefix.substr(0, 63 - kSuffixLength) +
         api::NameSuffix(start + (kStride * workload.names_drawn++), kSuffixLength);
}

api::Pod DraftPod(Managed& workload, const api::Workload& owner, std::string name) {
  const api::Pod& model = *owner.pod_template;
  api::Pod pod{.spec = model.spec, .node_name = model.node_name};
  pod.metadata = {.kind = "Pod", .origin = model.metadata.origin};
  pod.metadata.generate_name = owner.metadata.name + "-";
  pod.metadata.name = name.empty() ? NextName(workload, pod.metadata.generate_name) : std::move(name);
  pod.metadata.namespace_name = owner.metadata.namespace_name;
  pod.metadata.labels = model.metadata.labels;
  pod.metadata.annotations = model.metadata.annotations;
  return pod;
}

void NoteWebhooks(const Context& context, Managed& workload, const api::Pod& pod) {
  const api::Workload& object = *workload.object;
  if (!pod.injection || std::exchange(workload.noted, &object) == &object) return;
  const bool is_changed = object.first_version || !object.metadata.IsFromCluster();
  // The rest of a cluster must not crowd out the change.
  const ptrdiff_t most = is_changed ? 25 : 5;
  for (Diagnostic& note : apiserver::NotesOnWebhooks(pod, object.metadata, is_changed)) {
    const ptrdiff_t said = std::ranges::count(context.history.diagnostics, note.code, &Diagnostic::code);
    if (said + 1 == most) note.message += " (further notes of this kind may be left out)";
    if (said < most) context.Report(std::move(note));
  }
}

bool AdmitPod(const Context& context, Managed& workload, const api::Workload& owner, api::Pod& pod,
              const api::Pod* precedent) {
  if (workload.failures.contains(owner.revision)) return false;
  if (const std::string_view why = WhyGiveUp(workload); !why.empty()) {
    workload.failures[owner.revision] = {std::string(why), false};
    context.Report(workload.object->metadata.Diagnose(Severity::kWarning, "endless-replacement",
                                                      fmt::format("{}: {}", workload.object->Name(), why)));
    return false;
  }
  const api::ObjectMeta& above = owner.metadata;
  pod.metadata.owner_references = {{std::string(api::FindKind(above.kind)->api_version),
                                    std::string(above.kind), above.name, above.uid, true}};
  const bool follows =
      precedent != nullptr && precedent->metadata.owner_references == pod.metadata.owner_references;
  if (follows) {
    std::string name = std::move(pod.metadata.name);
    pod = *precedent;
    pod.metadata.name = std::move(name);
  }
  apiserver::Verdict refusal =
      follows ? apiserver::ValidateQuota(context.store(), pod) : context.server.Admit(context.store(), pod);
  NoteWebhooks(context, workload, pod);
  if (refusal) {
    NoteRefusedPod(context, workload, owner, pod, std::move(*refusal));
    return false;
  }
  pod.metadata.creation_timestamp = context.now;
  return true;
}

bool AdmitReplica(const Context& context, Managed& workload, const api::Workload& owner,
                  const api::Pod& pod) {
  apiserver::Verdict refusal = apiserver::ValidateQuota(context.store(), pod);
  if (refusal) NoteRefusedPod(context, workload, owner, pod, std::move(*refusal));
  return !refusal;
}

void CreatePod(const Context& context, Managed& workload, api::Pod pod, uint64_t revision,
               uint32_t replica_set) {
  ++workload.created;
  workload.pods.push_back(
      {context.cluster.CreatePod(std::make_shared<api::Pod>(std::move(pod))), revision, replica_set});
}

void DeletePod(const Context& context, PodId pod, const api::Workload& owner, std::string_view why) {
  context.Stop(pod, PodOutcome::kDeleted, "SuccessfulDelete",
               fmt::format("{} deleted it {}", owner.Name(), why));
}

}  // namespace schedlab::controllers
