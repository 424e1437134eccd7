// The steps that act on pods, workloads and other objects.
#include "simulation/steps/kubectl.h"

#include <fmt/format.h>

#include <algorithm>

#include "api/forms.h"
#include "apiserver/api_server.h"
#include "controllers/volumes.h"
#include "legacy/alpha_annotations.h"
#include "simulation/caveats.h"

namespace schedlab::simulation {
namespace {

using cluster::PodId;
using Action = Step::Action;

// The API server here does not hear of bindings, so what it stores would undo them.
bool IsBoundInCluster(const api::Object& object, const cluster::Storage& storage) {
  const api::ObjectMeta& metadata = api::MetadataOf(object);
  if (std::holds_alternative<api::Ref<api::PersistentVolume>>(object)) {
    const auto& volume = storage.FindVolume(metadata.name);
    return volume && volume->claim_ref;
  }
  if (!std::holds_alternative<api::Ref<api::PersistentVolumeClaim>>(object)) return false;
  const auto& claim = storage.FindClaim(metadata.namespace_name, metadata.name);
  return claim && claim->IsFullyBound();
}

// Those that a run made are not in the API server.
std::optional<api::Object> FindStorage(const api::Kind& kind, const std::string& namespace_name,
                                       const std::string& name, const cluster::Storage& storage) {
  if (const auto& claim = storage.FindClaim(namespace_name, name);
      claim && kind.name == "PersistentVolumeClaim")
    return claim;
  if (const auto& volume = storage.FindVolume(name); volume && kind.name == "PersistentVolume") return volume;
  return std::nullopt;
}

}  // namespace

Requests::Requests(const Input& input) : server(input.admitted.server) {
  for (const auto& manifest : input.manifests) {
    for (const api::Manifest::Pool& pool : manifest->pools)
      pools[pool.name] = {pool.definition, static_cast<int32_t>(pool.end - pool.begin)};
  }
}

Kubectl::Kubectl(const Step& step, const Input& input, const controllers::Context& context,
                 Requests& requests, controllers::WorkloadManager& workloads)
    : step_(step), input_(input), context_(context), requests_(requests), workloads_(workloads) {}

void Kubectl::Run() {
  if (step_.action == Action::kApply) {
    Apply(step_.manifest);
  } else if (step_.action == Action::kDelete) {
    Delete();
  } else if (step_.action == Action::kScale || step_.action == Action::kRestart) {
    PatchWorkload();
  } else if (step_.action == Action::kAddNodes) {
    AddNodes();
  } else {
    for (const auto& node : ChosenNodes()) PatchNode(*node);
  }
  Publish();
}

apiserver::ApiServer& Kubectl::server() {
  if (!server_) server_ = std::make_shared<apiserver::ApiServer>(*requests_.server);
  return *server_;
}

bool Kubectl::Send(const apiserver::Verdict& refusal) {
  if (!refusal) {
    stored_.push_back(server().last_stored());
    return true;
  }
  if (refusal->diagnostics.empty()) Fail("invalid", refusal->message);
  if (error_.empty()) error_ = refusal->message;
  for (const Diagnostic& cause : refusal->diagnostics) context_.Report(cause);
  return false;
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

void Kubectl::Apply(const api::Manifest& manifest) {
  for (const api::Manifest::Pool& pool : manifest.pools) {
    const auto size = static_cast<int32_t>(pool.end - pool.begin);
    for (int32_t i = size; i < requests_.pools[pool.name].size; ++i)
      DeleteNode(fmt::format("{}-{}", pool.name, i));
    requests_.pools[pool.name] = {pool.definition, size};
  }
  std::vector<api::Object> objects;
  objects.reserve(manifest.objects.size());
  for (const api::DecodedObject& decoded : manifest.objects) objects.push_back(decoded.object);
  std::ranges::stable_sort(objects, {}, &api::Object::index);
  for (const api::Object& object : objects) {
    api::ObjectMeta wanted = api::MetadataOf(object);
    wanted.namespace_name = server().NamespaceOf(wanted);
    // The API server here does not hear of the pods that a run makes and deletes.
    if (wanted.kind == "Pod") {
      const std::optional<PodId> live = FindPod(wanted);
      if (!live)
        static_cast<void>(server().Delete(*api::FindKind("Pod"), wanted.namespace_name, wanted.name));
      if (live && workloads_.WorkloadOf(*live) != nullptr) {
        Fail("invalid", fmt::format("pod {} belongs to {}; apply that instead", wanted.Key(),
                                    workloads_.WorkloadOf(*live)->Name()));
        continue;
      }
    }
    Send(server().Apply(object));
  }
}

std::optional<PodId> Kubectl::FindPod(const api::ObjectMeta& metadata) const {
  for (PodId pod = 0; pod < context_.cluster.end_of_pods(); ++pod) {
    const api::ObjectMeta& other = context_.PodOf(pod).metadata;
    if (other.name == metadata.name && other.namespace_name == metadata.namespace_name &&
        context_.cluster.Exists(pod))
      return pod;
  }
  return std::nullopt;
}

void Kubectl::Delete() {
  const api::Kind* kind = step_.object.kind;
  const bool names_pod = kind != nullptr && kind->name == "Pod";
  if (step_.nodes.given()) {
    for (const auto& node : ChosenNodes()) DeleteNode(node->metadata.name);
    return;
  }
  if (kind != nullptr && !names_pod) {
    DeleteObject(*kind, step_.object.name);
    return;
  }
  const std::string& name = names_pod ? step_.object.name : step_.pod;
  const bool in_default = names_pod && step_.namespace_name.empty();
  std::vector<std::string_view> known;
  bool any = false;
  for (PodId pod = 0; pod < context_.cluster.end_of_pods(); ++pod) {
    if (!context_.cluster.Exists(pod)) continue;
    const api::ObjectMeta& metadata = context_.PodOf(pod).metadata;
    if (in_default && metadata.namespace_name != input_.default_namespace) continue;
    known.push_back(metadata.name);
    if (!step_.SelectsPod(metadata) || (names_pod && metadata.name != name)) continue;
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
    DeleteNode(name);
    return;
  }
  if (controllers::IsManaged(kind.name)) {
    const api::Workload* workload = ChosenWorkload();
    if (workload == nullptr) return;
    namespace_name = workload->metadata.namespace_name;
    workloads_.Delete(context_, *workload);
  }
  const api::Object* stored = server().Find(kind.name, kind.namespaced ? namespace_name : "", name);
  const std::optional<api::Object> object =
      stored != nullptr ? *stored : FindStorage(kind, namespace_name, name, context_.cluster.storage());
  const apiserver::Verdict refusal = server().Delete(kind, namespace_name, name);
  if (!object || (refusal && stored != nullptr)) {
    Fail(object ? "invalid" : "not-found", refusal->message);
  } else {
    context_.cluster.Apply(cluster::Drop{*object});
  }
}

void Kubectl::PatchWorkload() {
  const api::Workload* workload = ChosenWorkload();
  if (workload == nullptr) return;
  const std::string_view kind = workload->metadata.kind;
  const bool scales = step_.action == Action::kScale;
  if (scales ? kind == "DaemonSet" : !controllers::Rolls(*workload)) {
    Fail("invalid", fmt::format("a {} cannot be {}", kind, scales ? "scaled" : "restarted"));
    return;
  }
  // What the patch only passes through keeps the workload's own place.
  document::Tree patch;
  document::Value model = workload->metadata.origin;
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
    patch.AddLike("kubectl.kubernetes.io/restartedAt", std::to_string(workload->revision), step_.written);
  }
  while (patch.depth() > 0) patch.Close();
  Send(server().Patch(workload->metadata, root));
}

// A pod's object does not change, so one that is updated is replaced in its place.
void Kubectl::PublishPod(const api::Ref<api::Pod>& pod) {
  cluster::Cluster& cluster = context_.cluster;
  const std::optional<PodId> old = FindPod(pod->metadata);
  auto next = std::make_shared<api::Pod>(*pod);
  if (old) {
    const api::Pod& before = context_.PodOf(*old);
    if ((*before.spec == *pod->spec && before.metadata.labels == pod->metadata.labels) ||
        !cluster.IsActive(*old))
      return;
    if (cluster.IsBound(*old)) {
      next->node_name = cluster.nodes().NameOf(cluster.StateOf(*old).node);
      next->status.phase = "Running";
      next->status.start_time = cluster.StateOf(*old).start_time;
    }
    cluster.Apply(cluster::Delete{*old});
  }
  if (!next->node_name.empty() && cluster.nodes().Find(next->node_name) == cluster::kNoNode) {
    NotFound("node", next->node_name, {});
  } else if (!next->IsFinished()) {
    cluster.CreatePod(next);
  }
}

void Kubectl::Publish() {
  if (!server_) return;
  api::Objects objects;
  for (api::Object& object : stored_) objects.Add(std::move(object));
  Diagnostics found;
  if (input_.legacy) legacy::ReadAlphaAnnotations(objects, found);
  if (step_.action == Action::kApply) ReportUnmodelled(objects, context_.cluster.release(), found);
  for (Diagnostic& one : found) context_.Report(std::move(one));

  PublishNodes(objects.All<api::Node>());
  std::set<std::string> homes;
  objects.ForEach([&](const api::Object& object) {
    const api::ObjectMeta& metadata = api::MetadataOf(object);
    const api::Object* home = server_->Find("Namespace", {}, metadata.namespace_name);
    if (home != nullptr && requests_.server->Find("Namespace", {}, metadata.namespace_name) == nullptr &&
        homes.insert(metadata.namespace_name).second)
      context_.cluster.Apply(cluster::Store{*home});
    if (const api::Object* known = requests_.server->Find("Namespace", {}, metadata.name);
        metadata.kind == "Namespace" && known != nullptr &&
        api::MetadataOf(*known).labels != metadata.labels) {
      context_.Report(metadata.Diagnose(
          Severity::kWarning, "not-modelled",
          "namespace selectors go on seeing the labels that a namespace had before a step changed them"));
    }
    if (metadata.kind != "Node" && metadata.kind != "Pod" &&
        !IsBoundInCluster(object, context_.cluster.storage()))
      context_.cluster.Apply(cluster::Store{object});
  });
  for (const auto& workload : objects.All<api::Workload>()) workloads_.Put(workload);
  for (const auto& pod : objects.All<api::Pod>()) PublishPod(pod);
  if (step_.action == Action::kApply) {
    workloads_.Adopt(context_);
    controllers::ReconcileVolumes(context_, objects);
  }
  requests_.server = server_;
}

}  // namespace schedlab::simulation
