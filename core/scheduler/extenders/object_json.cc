#include "scheduler/extenders/object_json.h"

#include <fmt/format.h>

#include "api/names.h"
#include "scheduler/extenders/overlay.h"

namespace schedlab::scheduler {
namespace {

// Objects from an informer have no apiVersion or kind.
void PutMetadata(const api::ObjectMeta& metadata, Overlay& object) {
  object.Omit("apiVersion");
  object.Omit("kind");
  Overlay out = object.Child("metadata");
  out.Put("name", metadata.name);
  out.Put("namespace", metadata.namespace_name);
  out.Put("uid", UidOf(metadata));
  out.Put("generateName", metadata.generate_name);
  out.Put("labels", metadata.labels);
  out.Put("annotations", metadata.annotations);
  if (!metadata.creation_timestamp) out.Omit("creationTimestamp");
  if (!metadata.deletion_timestamp) out.Omit("deletionTimestamp");
  out.PutEachBy("ownerReferences", metadata.owner_references, "name", &api::OwnerReference::name,
                [&](const api::OwnerReference& owner, Overlay& one) {
                  one.Put("apiVersion", owner.api_version);
                  one.Put("kind", owner.kind);
                  one.Put("uid", UidOf(owner, metadata));
                  one.PutIfTrue("controller", owner.controller);
                });
}

void PutResources(const api::ResourceRequirements& resources, Overlay& holder) {
  Overlay out = holder.Child("resources");
  out.Put("limits", resources.limits);
  out.Put("requests", resources.requests);
}

void FillContainer(const api::Container& container, Overlay& out) {
  if (!out.Has("name")) {  // It was injected.
    out.Put("image", container.image);
    out.Put("restartPolicy", container.restart_policy.value_or(""));
  }
  PutResources(container.resources, out);
  out.PutEach("ports", container.ports, [](const api::ContainerPort& port, Overlay& one) {
    one.Put("hostPort", port.host_port != 0 ? std::optional<int64_t>(port.host_port) : std::nullopt);
    one.Put("protocol", port.protocol);
  });
}

void FillRequirement(const api::Requirement& requirement, Overlay& out) {
  out.Put("key", requirement.key);
  out.Put("operator", requirement.op);
  out.Put("values", requirement.values);
}

// For an affinity term or a spread constraint, whose matchLabelKeys have been merged into its selector.
constexpr auto kFillSelector = [](const auto& rule, Overlay& out) {
  if (!rule.label_selector) return;
  out.Child("labelSelector")
      .PutEach("matchExpressions", rule.label_selector->match_expressions, FillRequirement);
};

void PutAffinity(std::string_view key, const api::PodAffinity& affinity, Overlay& holder) {
  if (!holder.Has(key)) return;
  Overlay out = holder.Child(key);
  out.PutEach("requiredDuringSchedulingIgnoredDuringExecution", affinity.required, kFillSelector);
  out.PutEach("preferredDuringSchedulingIgnoredDuringExecution", affinity.preferred,
              [](const api::WeightedPodAffinityTerm& weighted, Overlay& one) {
                Overlay term = one.Child("podAffinityTerm");
                kFillSelector(weighted.term, term);
              });
}

// A DaemonSet replaces the required terms.
void PutNodeAffinity(const api::NodeAffinity& affinity, Overlay& holder) {
  if (!affinity.required) return;
  Overlay out = holder.Child("nodeAffinity");
  out.Child("requiredDuringSchedulingIgnoredDuringExecution")
      .PutEach("nodeSelectorTerms", affinity.required->terms,
               [](const api::NodeSelectorTerm& term, Overlay& one) {
                 one.PutEach("matchExpressions", term.match_expressions, FillRequirement);
                 one.PutEach("matchFields", term.match_fields, FillRequirement);
               });
}

// A StatefulSet adds claims, each in place of any volume of its name.
void FillVolume(const api::Volume& volume, Overlay& out) {
  if (volume.source.type != api::VolumeSource::Type::kPersistentVolumeClaim) return;
  out.OmitTheRest();
  Overlay claim = out.Child("persistentVolumeClaim");
  claim.Put("claimName", volume.source.id);
  claim.PutIfTrue("readOnly", volume.source.read_only);
}

void PutSpec(const api::Pod& pod, std::string_view node_name, Overlay& object) {
  const api::PodSpec& spec = *pod.spec;
  Overlay out = object.Child("spec");
  out.PutEachBy("initContainers", spec.init_containers, "name", &api::Container::name, FillContainer);
  out.PutEachBy("containers", spec.containers, "name", &api::Container::name, FillContainer);
  if (spec.resources != api::ResourceRequirements()) PutResources(spec.resources, out);
  out.Put("overhead", spec.overhead);
  out.Put("nodeName", node_name);
  out.Put("nodeSelector", spec.node_selector);
  out.Put("schedulerName", pod.SchedulerName());
  out.Put("priorityClassName", spec.priority_class_name);
  out.Put("priority", spec.priority);
  out.Put("preemptionPolicy", spec.preemption_policy.value_or(""));
  out.PutEach("topologySpreadConstraints", spec.topology_spread_constraints, kFillSelector);
  out.PutEach("tolerations", spec.tolerations, [](const api::Toleration& toleration, Overlay& one) {
    one.Put("key", toleration.key);
    one.Put("operator", toleration.op);
    one.Put("value", toleration.value);
    one.Put("effect", toleration.effect);
    one.Put("tolerationSeconds", toleration.toleration_seconds);
  });
  out.PutEachBy("volumes", spec.volumes, "name", &api::Volume::name, FillVolume);
  if (!out.Has("affinity") && !spec.node_affinity.required) return;
  Overlay affinity = out.Child("affinity");
  PutNodeAffinity(spec.node_affinity, affinity);
  PutAffinity("podAffinity", spec.pod_affinity, affinity);
  PutAffinity("podAntiAffinity", spec.pod_anti_affinity, affinity);
}

void PutNodeSpec(const api::Node& node, Overlay& object) {
  Overlay out = object.Child("spec");
  out.PutIfTrue("unschedulable", node.unschedulable);
  out.PutEachBy("taints", node.taints, "key", &api::Taint::key, [](const api::Taint& taint, Overlay& one) {
    one.Put("value", taint.value);
    one.Put("effect", taint.effect);
  });
}

}  // namespace

void WritePod(const cluster::Cluster& cluster, cluster::PodId id, JsonWriter& out) {
  const api::Pod& pod = *cluster.pods()[id].pod;
  const cluster::PodState& state = cluster.StateOf(id);
  const auto name_of = [&](cluster::NodeId node) {
    return node != cluster::kNoNode ? cluster.nodes().NameOf(node) : "";
  };
  Overlay object(pod.metadata.origin, out);
  PutMetadata(pod.metadata, object);
  PutSpec(pod, name_of(state.node), object);
  Overlay status = object.Child("status");
  // A pod that replaces another has that one's document, but not its status.
  if (pod.metadata.origin["status"]["phase"].text() != pod.status.phase) status.OmitTheRest();
  if (state.start_time && !pod.status.start_time) {
    status.Put("phase", "Running");
  } else {
    status.Put("phase", pod.status.phase.empty() ? "Pending" : pod.status.phase);
  }
  status.Put("nominatedNodeName", name_of(state.nominated_node));
}

void WriteNode(const api::Node& node, JsonWriter& out) {
  Overlay object(node.metadata.origin, out);
  PutMetadata(node.metadata, object);
  PutNodeSpec(node, object);
  Overlay status = object.Child("status");
  status.PutEachBy("conditions", node.conditions, "type", &api::Condition::type,
                   [](const api::Condition& condition, Overlay& one) {
                     one.Put("status", condition.status);
                     one.Put("reason", condition.reason);
                   });
  status.Put("capacity", node.capacity);
  status.Put("allocatable", node.allocatable);
}

std::string UidOf(const api::ObjectMeta& metadata) {
  if (!metadata.uid.empty()) return metadata.uid;
  const std::string key = metadata.Key();
  const std::string hex =
      fmt::format("{:016x}{:016x}", api::StableHash(key), api::StableHash(key + std::string(metadata.kind)));
  return fmt::format("{}-{}-{}-{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(12, 4),
                     hex.substr(16, 4), hex.substr(20));
}

std::string UidOf(const api::OwnerReference& owner, const api::ObjectMeta& owned) {
  const std::string namespace_name = owner.kind == "Node" ? "" : owned.namespace_name;
  return UidOf({.kind = owner.kind, .name = owner.name, .namespace_name = namespace_name, .uid = owner.uid});
}

}  // namespace schedlab::scheduler
