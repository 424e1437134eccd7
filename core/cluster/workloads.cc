#include "cluster/workloads.h"

namespace schedlab::cluster {

Workloads::Workloads(const api::Objects& objects) {
  for (const auto& workload : objects.All<api::Workload>()) Update(workload, true);
  for (const auto& service : objects.All<api::Service>()) Add(service);
}

// A key points into its object, so the two are replaced together.
void Workloads::Update(const api::Ref<api::Workload>& workload, bool exists) {
  const Key key(workload->metadata.namespace_name, workload->metadata.kind, workload->metadata.name);
  workloads_.erase(key);
  if (exists) workloads_.emplace(key, workload);
}

void Workloads::Update(const api::Ref<api::Service>& service, bool exists) {
  const std::string key = service->metadata.Key();
  std::erase_if(services_, [&](const auto& known) { return known.second->metadata.Key() == key; });
  if (exists) Add(service);
}

void Workloads::Add(const api::Ref<api::Service>& service) {
  if (service->selector.empty()) return;
  const auto& [key, value] = *service->selector.begin();
  services_.emplace(Key(service->metadata.namespace_name, key, value), service);
}

const api::Workload* Workloads::ControllerOf(const api::ObjectMeta& owned) const {
  const api::OwnerReference* owner = owned.Controller();
  if (owner == nullptr) return nullptr;
  const auto found = workloads_.find(Key(owned.namespace_name, owner->kind, owner->name));
  if (found == workloads_.end() || api::FindKind(owner->kind)->api_version != owner->api_version)
    return nullptr;
  return found->second.get();
}

std::vector<const api::Service*> Workloads::ServicesOf(const api::Pod& pod) const {
  const api::StringMap& labels = pod.metadata.labels;
  std::vector<const api::Service*> services;
  if (services_.empty()) return services;
  for (const auto& [key, value] : labels) {
    const auto [first, last] = services_.equal_range(Key(pod.metadata.namespace_name, key, value));
    for (auto at = first; at != last; ++at) {
      if (std::ranges::includes(labels, at->second->selector)) services.push_back(at->second.get());
    }
  }
  return services;
}

api::LabelSelector Workloads::DefaultSelector(const api::Pod& pod) const {
  api::LabelSelector selector;
  for (const api::Service* service : ServicesOf(pod)) {
    for (const auto& [key, value] : service->selector) selector.match_labels[key] = value;
  }
  const api::Workload* owner = ControllerOf(pod.metadata);
  if (owner == nullptr || !owner->selector) return selector;
  if (owner->metadata.kind == "ReplicationController") {
    for (const auto& [key, value] : owner->selector->match_labels) selector.match_labels[key] = value;
  } else if (owner->metadata.kind == "ReplicaSet" || owner->metadata.kind == "StatefulSet") {
    for (const auto& [key, value] : owner->selector->match_labels)
      selector.match_expressions.push_back({key, "In", {value}});
    for (const api::Requirement& more : owner->selector->match_expressions)
      selector.match_expressions.push_back(more);
  }
  return selector;
}

}  // namespace schedlab::cluster
