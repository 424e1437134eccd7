// The steps that act on pods, workloads and other objects.
#include "simulation/steps/kubectl.h"

#include <fmt/format.h>

#include <ranges>

#include "api/custom_workload.h"
#include "api/forms.h"
#include "apiserver/admission/service_account.h"
#include "controllers/resource_claims.h"
#include "legacy/legacy.h"
#include "simulation/caveats.h"

namespace schedlab::simulation {

using cluster::PodId;

namespace {

bool Suits(const Step& step, const api::Workload& workload) {
  const std::string_view kind = workload.metadata.kind;
  if (step.action == Action::kRestart) return controllers::Rolls(workload);
  return step.action != Action::kScale || (kind != "DaemonSet" && kind != "CronJob");
}

}  // namespace

void Kubectl::Run() {
  if (step_.action == Action::kApply) {
    Apply(step_.manifest);
    Diagnostics found;
    ReportUnmodelled(stored_, context_.cluster.release(), found);
    for (Diagnostic& one : found) context_.Report(std::move(one));
  } else if (step_.action == Action::kDelete) {
    Delete();
  } else if (step_.action == Action::kScale || step_.action == Action::kRestart) {
    for (const api::Workload* workload : ChosenWorkloads()) PatchWorkload(*workload);
  } else if (step_.action == Action::kAddNodes) {
    AddNodes();
  } else if (step_.action != Action::kUpgrade) {
    const std::vector<cluster::NodeId> nodes = ChosenNodes();
    for (const cluster::NodeId node : nodes) PatchNode(node);
    if (step_.action != Action::kFail || nodes.empty()) return;
    if (step_.nodes.selector) context_.pools.lost.push_back(*step_.nodes.selector);
    WarnIfEvictionsWouldStop();
  }
}

void Kubectl::Take(apiserver::Response response) {
  for (Diagnostic& warning : response.warnings) context_.Report(std::move(warning));
  if (const apiserver::Verdict& refusal = response.refusal) {
    if (refusal->diagnostics.empty()) Fail("invalid", refusal->message);
    if (error_.empty()) error_ = refusal->message;
    for (const Diagnostic& cause : refusal->diagnostics) context_.Report(cause);
    return;
  }
  const api::Object object = WithAlphaAnnotations(response.object);
  stored_.Add(object);
  if (response.home) context_.cluster.Put(response.home);
  const auto* pod = std::get_if<api::Ref<api::Pod>>(&object);
  if (pod == nullptr || MakeWayFor(*pod)) context_.cluster.Put(object);
}

api::Object Kubectl::WithAlphaAnnotations(const api::Object& object) {
  if (!input_.legacy) return object;
  Diagnostics found;
  api::Object read = legacy::WithAlphaAnnotations(object, found);
  for (Diagnostic& diagnostic : found) context_.Report(std::move(diagnostic));
  return read;
}

// An export of a pod may show it elsewhere than it is, or finished. Then it is not the pod that is here.
bool Kubectl::MakeWayFor(const api::Ref<api::Pod>& pod) {
  cluster::Cluster& cluster = context_.cluster;
  const cluster::NodeId node = cluster.nodes().Find(pod->node_name);
  if (!pod->node_name.empty() && node == cluster::kNoNode) {
    NotFound("node", pod->node_name, {});
    return false;
  }
  const std::optional<PodId> old = context_.store().IdOf(pod);
  const bool moves = old && node != cluster::kNoNode && !cluster.IsBound(*old);
  if (old && (moves || pod->IsFinished())) cluster.DeletePod(*old);
  if (pod->IsFinished()) context_.history.unstored.AddFinished(pod);
  return !pod->IsFinished();
}

void Kubectl::Fail(std::string code, const std::string& message) {
  if (error_.empty()) error_ = message;
  context_.Report({Severity::kError,
                   std::move(code),
                   fmt::format("{}: {}", step_.Describe(), message),
                   {},
                   step_.written.position()});
}

void Kubectl::NotFound(std::string_view what, std::string_view name,
                       const std::vector<std::string_view>& known) {
  const std::string_view meant = document::Closest(name, known);
  Fail("not-found",
       fmt::format("there is no {} {}{}", what, api::Quote(api::Mention(name)),
                   meant.empty() ? "" : "; did you mean " + api::Quote(api::Mention(meant)) + "?"));
}

// Without a namespace, it is the default one's, or else the only one of that name.
const api::Workload* Kubectl::ChosenWorkload() {
  const auto& [kind, name] = step_.object;
  if (kind == nullptr) return nullptr;
  const std::string& given = step_.namespace_name;
  if (const api::Workload* found =
          workloads_.Find(kind->name, given.empty() ? input_.default_namespace : given, name))
    return found;
  std::vector<std::string_view> known;
  std::vector<const api::Workload*> namesakes;
  for (const api::Workload* workload : workloads_.All()) {
    const api::ObjectMeta& metadata = workload->metadata;
    if (metadata.kind != kind->name || (!given.empty() && given != metadata.namespace_name)) continue;
    known.push_back(metadata.name);
    if (metadata.name == name) namesakes.push_back(workload);
  }
  if (namesakes.size() == 1) return namesakes[0];
  if (namesakes.empty()) {
    NotFound(kind->name, name, known);
  } else {
    Fail("invalid", "several namespaces have one of that name; add `namespace`");
  }
  return nullptr;
}

std::vector<const api::Workload*> Kubectl::ChosenWorkloads() {
  if (!step_.workloads) {
    const api::Workload* named = ChosenWorkload();
    return named != nullptr ? std::vector{named} : std::vector<const api::Workload*>();
  }
  std::vector<const api::Workload*> chosen = workloads_.All();
  std::erase_if(chosen, [&](const api::Workload* one) {
    const api::ObjectMeta& metadata = one->metadata;
    // A Job's parallelism is seldom meant by a number of replicas.
    return (!step_.namespace_name.empty() && step_.namespace_name != metadata.namespace_name) ||
           !step_.workloads->Matches(metadata.labels) || one->IsCustom() || !Suits(step_, *one) ||
           (step_.action == Action::kScale && one->job != nullptr);
  });
  if (chosen.empty()) Fail("not-found", "it selects no workload");
  return chosen;
}

void Kubectl::Apply(const api::Manifest& manifest) {
  const std::vector<const api::Manifest::Pool*> left_out = ApplyPools(manifest);
  for (const auto& workload : manifest.custom_workloads)
    Take({.object = api::InNamespace(workload, input_.default_namespace)});
  std::vector<api::DecodedObject> objects = manifest.objects;
  for (const api::Manifest::Pool* unmade : std::views::reverse(left_out))
    objects.erase(objects.begin() + static_cast<ptrdiff_t>(unmade->begin),
                  objects.begin() + static_cast<ptrdiff_t>(unmade->end));
  std::ranges::stable_sort(objects, {}, [](const api::DecodedObject& one) { return one.object.index(); });
  const store::Store& store = context_.store();
  for (const api::DecodedObject& decoded : objects) {
    const api::Object& object = decoded.object;
    const api::ObjectMeta& wanted = api::MetadataOf(object);
    const auto live = wanted.kind == "Pod"
                          ? store.TableOf(object).Find({}, server_.NamespaceOf(wanted), wanted.name)
                          : std::nullopt;
    if (const api::Workload* owner = live ? workloads_.WorkloadOf(*live) : nullptr) {
      Fail("invalid", fmt::format("pod {} belongs to {}; apply that instead",
                                  context_.PodOf(*live).metadata.Key(), owner->Name()));
    } else {
      Take(server_.Apply(store, decoded,
                         [this](const api::Object& merged) { return WithAlphaAnnotations(merged); }));
    }
  }
  for (Diagnostic& doubt : apiserver::DoubtServiceAccounts(store)) context_.Report(std::move(doubt));
}

void Kubectl::Delete() {
  const api::Kind* kind = step_.object.kind;
  const bool names_pod = kind != nullptr && kind->name == "Pod";
  if (step_.nodes.given()) {
    for (const cluster::NodeId node : ChosenNodes()) DeleteNode(node);
    return;
  }
  if (step_.workloads) {
    for (const api::Workload* workload : ChosenWorkloads()) {
      const api::ObjectMeta& metadata = workload->metadata;
      context_.cluster.Delete(
          api::Object(*context_.store().Find(metadata.kind, metadata.namespace_name, metadata.name)));
    }
    return;
  }
  if (kind != nullptr && !names_pod) {
    DeleteObject(*kind, step_.object.name);
    return;
  }
  const std::string& name = names_pod ? step_.object.name : step_.pod;
  const bool in_default = names_pod && step_.namespace_name.empty();
  std::vector<std::string_view> known;
  const auto in_reach = [&](const api::ObjectMeta& pod) {
    return !in_default || pod.namespace_name == input_.default_namespace;
  };
  const auto is_chosen = [&](const api::Pod& pod) {
    return in_reach(pod.metadata) && step_.SelectsPod(pod.metadata) &&
           (!names_pod || pod.metadata.name == name);
  };
  bool any = context_.history.unstored.DeleteFinished(is_chosen);
  for (PodId pod = 0; pod < context_.cluster.end_of_pods(); ++pod) {
    if (!context_.cluster.Exists(pod)) continue;
    const api::Pod& object = context_.PodOf(pod);
    if (in_reach(object.metadata)) known.push_back(object.metadata.name);
    if (!is_chosen(object)) continue;
    context_.Stop(pod, PodOutcome::kDeleted, "Killing", "a step deleted it");
    any = true;
  }
  if (!any && name.empty()) Fail("not-found", "no pod has those labels");
  if (!any && !name.empty()) NotFound("pod", name, known);
}

void Kubectl::DeleteObject(const api::Kind& kind, const std::string& name) {
  std::string namespace_name = step_.namespace_name.empty() ? input_.default_namespace : step_.namespace_name;
  if (kind.name == "Namespace") {
    Fail("not-modelled", "a step cannot delete a namespace; delete its workloads");
    return;
  }
  if (kind.name == "Node" && context_.cluster.nodes().Find(name) != cluster::kNoNode) {
    DeleteNode(context_.cluster.nodes().Find(name));
    return;
  }
  if (controllers::IsManaged(kind.name)) {
    const api::Workload* workload = ChosenWorkload();
    if (workload == nullptr) return;
    namespace_name = workload->metadata.namespace_name;
  }
  if (!kind.namespaced) namespace_name.clear();
  const api::Object* stored = context_.store().Find(kind.name, namespace_name, name);
  if (stored == nullptr) {
    Fail("not-found", apiserver::NotFound({.kind = kind.name, .name = name}).message);
  } else if (const apiserver::Verdict refusal = server_.Delete(api::MetadataOf(*stored))) {
    Fail("invalid", refusal->message);
  } else if (const auto* claim = std::get_if<api::Ref<api::ResourceClaim>>(stored)) {
    controllers::DeleteResourceClaim(context_, api::Ref<api::ResourceClaim>(*claim));
  } else {
    context_.cluster.Delete(api::Object(*stored));
  }
}

void Kubectl::PatchWorkload(const api::Workload& workload) {
  const std::string_view kind = workload.metadata.kind;
  const bool scales = step_.action == Action::kScale;
  if (!Suits(step_, workload)) {
    Fail("invalid", fmt::format("a {} cannot be {}", kind, scales ? "scaled" : "restarted"));
    return;
  }
  // What the patch only passes through keeps the workload's own place.
  document::Tree patch;
  document::Value model = workload.metadata.origin;
  const document::Value root = patch.OpenLike({}, model);
  const auto open = [&](std::string_view key) {
    if (model[key].type() == document::Type::kMap) model = model[key];
    patch.OpenLike(key, model);
  };
  open("spec");
  if (scales) {
    patch.Copy(kind == "Job" ? "parallelism" : "replicas", step_.written["replicas"]);
  } else {
    for (const std::string_view key : {"template", "metadata", "annotations"}) open(key);
    // Two restarts at one instant must still differ.
    patch.AddLike("kubectl.kubernetes.io/restartedAt", std::to_string(workload.revision), step_.written);
  }
  while (patch.depth() > 0) patch.Close();
  const api::ObjectMeta& metadata = workload.metadata;
  Take(server_.Patch(context_.store(), *context_.store().Find(kind, metadata.namespace_name, metadata.name),
                     root));
}

}  // namespace schedlab::simulation
