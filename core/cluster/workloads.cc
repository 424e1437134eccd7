#include "cluster/workloads.h"

namespace schedlab::cluster {

const api::Workload* Workloads::ControllerOf(const api::ObjectMeta& owned) const {
  const api::OwnerReference* owner = owned.Controller();
  if (owner == nullptr) return nullptr;
  const auto found = store_.Find<api::Workload>(owned.namespace_name, owner->name, owner->kind);
  const bool is_it = found && !owner->kind.empty() &&
                     (found->IsCustom() || api::FindKind(owner->kind)->api_version == owner->api_version);
  return is_it ? found.get() : nullptr;
}

const api::ObjectMeta& Workloads::TopOf(const api::ObjectMeta& owned) const {
  constexpr int kMaxDepth = 8;  // Owner references may form a ring.
  const api::ObjectMeta* top = &owned;
  for (int depth = 0; depth < kMaxDepth; ++depth) {
    const api::Workload* above = ControllerOf(*top);
    if (above == nullptr) break;
    top = &above->metadata;
  }
  return *top;
}

std::vector<const api::Service*> Workloads::ServicesOf(const api::Pod& pod) const {
  const api::StringMap& labels = pod.metadata.labels;
  std::vector<const api::Service*> services;
  if (services_.empty()) return services;
  for (const auto& label : labels) {
    const auto found = services_.find(KeyOf(pod.metadata.namespace_name, label));
    if (found == services_.end()) continue;
    for (const api::Ref<api::Service>& one : found->second) {
      const api::Service& service = *one;
      if (*service.selector.begin() == label &&
          service.metadata.namespace_name == pod.metadata.namespace_name &&
          std::ranges::includes(labels, service.selector))
        services.push_back(&service);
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
