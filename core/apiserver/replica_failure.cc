#include "apiserver/replica_failure.h"

#include <set>

#include "api/forms.h"

namespace schedlab::apiserver {
namespace {

const api::Workload* FirstVersionOf(const api::Workload& workload) {
  return workload.first_version ? workload.first_version.get() : &workload;
}

// A Deployment only repeats the condition of one of its replica sets, so it counts where the dump has none of
// them.
std::vector<api::Ref<api::Workload>> FailingWorkloads(const store::Store& store) {
  std::vector<api::Ref<api::Workload>> failing;
  store.ForEach<api::Workload>([&](const api::Ref<api::Workload>& workload) {
    if (ReplicaFailureOf(*workload).exists()) failing.push_back(workload);
  });
  if (failing.empty()) return failing;
  std::set<std::string_view> owners;
  store.ForEach<api::Workload>([&](const api::Ref<api::Workload>& workload) {
    if (const api::OwnerReference* owner = workload->metadata.Controller()) owners.insert(owner->uid);
  });
  std::erase_if(failing, [&](const auto& workload) { return owners.contains(workload->metadata.uid); });
  return failing;
}

// Of these namespaces, and of none. A later copy of an object is an edited export.
void AddDump(std::span<const api::DecodedObject* const> input, const std::set<std::string_view>& namespaces,
             store::Store& dump) {
  for (const api::DecodedObject* decoded : input) {
    const api::ObjectMeta& metadata = api::MetadataOf(decoded->object);
    const bool is_wanted = metadata.namespace_name.empty() || namespaces.contains(metadata.namespace_name);
    if (is_wanted && decoded->error.empty() && metadata.IsFromCluster() && !dump.IdOf(decoded->object))
      dump.Put(decoded->object);
  }
}

bool RefusesPodsOf(const ApiServer& server, const store::Store& dump, const api::Workload& workload) {
  api::Pod pod = *workload.pod_template;
  pod.metadata.name = "replica";
  pod.metadata.namespace_name = workload.metadata.namespace_name;
  const api::ObjectMeta& owner = workload.metadata;
  pod.metadata.owner_references = {{std::string(api::FindKind(owner.kind)->api_version),
                                    std::string(owner.kind), owner.name, owner.uid, true}};
  return server.Admit(dump, pod).has_value();
}

}  // namespace

document::Value ReplicaFailureOf(const api::Workload& workload) {
  const api::ObjectMeta& stored = FirstVersionOf(workload)->metadata;
  if (!stored.IsFromCluster()) return {};
  for (const document::Value condition : stored.origin["status"]["conditions"]) {
    if (condition["type"].text() == "ReplicaFailure" && condition["status"].text() == "True" &&
        condition["reason"].text() != "FailedDelete")
      return condition;
  }
  return {};
}

void MarkUnexplainedRefusals(std::span<const api::DecodedObject* const> input, ApiServer& server,
                             store::Store& store) {
  const std::vector<api::Ref<api::Workload>> failing = FailingWorkloads(store);
  if (failing.empty()) return;
  std::set<std::string_view> namespaces;
  for (const auto& workload : failing) namespaces.insert(workload->metadata.namespace_name);
  store::Store dump = server.NewStore();
  AddDump(input, namespaces, dump);
  for (const auto& workload : failing) {
    if (RefusesPodsOf(server, dump, *FirstVersionOf(*workload))) continue;
    auto first = std::make_shared<api::Workload>(*FirstVersionOf(*workload));
    first->unexplained_refusal = api::WithoutAddresses(ReplicaFailureOf(*workload)["message"].text());
    auto marked = workload->first_version ? std::make_shared<api::Workload>(*workload) : first;
    if (workload->first_version) marked->first_version = first;
    store.Put(api::Ref<api::Workload>(std::move(marked)));
  }
}

}  // namespace schedlab::apiserver
