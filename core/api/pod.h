#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "api/condition.h"
#include "api/meta.h"
#include "api/resources.h"
#include "api/selector.h"
#include "api/taint.h"
#include "api/volume.h"

namespace schedlab::api {

struct ContainerPort {
  int32_t container_port = 0;
  int32_t host_port = 0;
  std::string host_ip;
  std::string protocol;
  bool operator==(const ContainerPort&) const = default;
};

// An entry of a container's resources.claims.
struct ContainerClaim {
  std::string name;     // Of an entry of the pod's resourceClaims.
  std::string request;  // Empty for all of the claim.
  bool operator==(const ContainerClaim&) const = default;
};

struct Container {
  std::string name;
  std::string image;
  ResourceRequirements resources;
  std::vector<ContainerClaim> claims;  // resources.claims
  std::vector<ContainerPort> ports;
  std::optional<std::string> restart_policy;
  std::vector<std::string> restart_actions;  // The action of each of its restartPolicyRules.
  Origin origin;
  Origin injected_security_context;  // If it exists, it takes the place of the one that was written.

  // For an init container: whether it keeps running beside the others.
  bool IsSidecar() const { return restart_policy == "Always"; }
  bool operator==(const Container&) const = default;
};

struct PodAffinityTerm {
  std::optional<LabelSelector> label_selector;
  std::vector<std::string> namespaces;
  std::optional<LabelSelector> namespace_selector;
  std::string topology_key;
  std::vector<std::string> match_label_keys;
  std::vector<std::string> mismatch_label_keys;
  bool operator==(const PodAffinityTerm&) const = default;
};

struct WeightedPodAffinityTerm {
  int32_t weight = 0;
  PodAffinityTerm term;
  bool operator==(const WeightedPodAffinityTerm&) const = default;
};

// Anti-affinity has the same shape.
struct PodAffinity {
  std::vector<PodAffinityTerm> required;
  std::vector<WeightedPodAffinityTerm> preferred;
  bool operator==(const PodAffinity&) const = default;
};

struct TopologySpreadConstraint {
  int32_t max_skew = 0;
  std::string topology_key;
  std::string when_unsatisfiable;
  std::optional<LabelSelector> label_selector;
  std::optional<int32_t> min_domains;
  std::optional<std::string> node_affinity_policy;
  std::optional<std::string> node_taints_policy;
  std::vector<std::string> match_label_keys;
  bool operator==(const TopologySpreadConstraint&) const = default;
};

// An entry of schedulingGates.
struct Named {
  std::string name;
  bool operator==(const Named&) const = default;
};

// A valid one has exactly one of the two last names.
struct PodResourceClaim {
  std::string name;
  std::optional<std::string> resource_claim_name;
  std::optional<std::string> resource_claim_template_name;
  bool operator==(const PodResourceClaim&) const = default;
};

struct PodSpec {
  std::vector<Container> containers;
  std::vector<Container> init_containers;
  ResourceRequirements resources;
  ResourceList overhead;
  std::vector<Volume> volumes;
  std::vector<PodResourceClaim> resource_claims;
  bool host_network = false;
  std::string os;  // os.name, or empty.

  StringMap node_selector;
  NodeAffinity node_affinity;
  PodAffinity pod_affinity;
  PodAffinity pod_anti_affinity;
  std::vector<Toleration> tolerations;
  std::vector<TopologySpreadConstraint> topology_spread_constraints;

  std::string scheduler_name;
  std::vector<Named> scheduling_gates;
  std::string priority_class_name;
  std::optional<int32_t> priority;
  std::optional<std::string> preemption_policy;
  std::optional<std::string> runtime_class_name;
  std::optional<int64_t> termination_grace_period_seconds;
  std::optional<int64_t> active_deadline_seconds;
  Origin origin;
  Origin injected_security_context;  // If it exists, it takes the place of the one that was written.

  // `default` if it names none.
  std::string_view ServiceAccountName() const;
  bool operator==(const PodSpec&) const = default;
};

// Of a Container or a PodSpec.
document::Value SecurityContextOf(const auto& scope) {
  const document::Value injected = scope.injected_security_context.value;
  return injected.exists() ? injected : scope.origin["securityContext"];
}

struct ContainerStatus {
  std::string name;
  std::optional<ResourceRequirements> resources;
  ResourceList allocated_resources;
};

struct PodResourceClaimStatus {
  std::string name;
  std::string resource_claim_name;  // Empty if the entry needs no claim.
};

struct ContainerExtendedResourceRequest {
  std::string container_name;
  std::string resource_name;
  std::string request_name;
};

struct PodExtendedResourceClaimStatus {
  std::string resource_claim_name;
  std::vector<ContainerExtendedResourceRequest> request_mappings;
};

// The claims that were made for a pod.
struct PodClaimStatuses {
  std::vector<PodResourceClaimStatus> resource_claim_statuses;
  std::optional<PodExtendedResourceClaimStatus> extended_resource_claim_status;
};

struct PodStatus {
  std::string phase;
  std::string nominated_node_name;
  std::optional<Time> start_time;
  std::vector<Condition> conditions;
  std::vector<ContainerStatus> container_statuses;
  std::vector<ContainerStatus> init_container_statuses;
  // As in a ContainerStatus, for the pod's own resources.
  std::optional<ResourceRequirements> resources;
  ResourceList allocated_resources;
  Ref<PodClaimStatuses> claims;  // Null if none was made.
};

struct Injection;

struct Pod {
  static const KindDescription kKind;
  ObjectMeta metadata;
  // Never null once decoded. Replicas share one, which is why spec.nodeName stands outside it.
  Ref<PodSpec> spec;
  std::string node_name;
  PodStatus status;
  bool lost_fields = false;  // Whether admission dropped some from the spec, which the release lacks.
  bool is_of_load = false;   // Whether a Load has made it.
  Ref<Injection> injection;  // Null unless admission has something to say of webhooks.

  std::string_view SchedulerName() const;
  // Succeeded or Failed.
  bool IsFinished() const;
  // A DaemonSet's pod, or a mirror pod.
  bool BelongsToNode() const;
  // The claim behind one of its volumes, or an empty string.
  std::string ClaimName(const Volume& volume) const;
  // The ResourceClaim behind one of its resourceClaims. Null while its template's claim is not yet made, and
  // empty if its status says that it needs none.
  const std::string* ClaimName(const PodResourceClaim& entry) const;
  // The ResourceClaim that the scheduler made for its extended resources. Null if there is none.
  const PodExtendedResourceClaimStatus* ExtendedResourceClaim() const;
};

void Decode(document::Field field, Container& out);
void Decode(document::Field field, PodAffinity& out);
void Decode(document::Field field, TopologySpreadConstraint& out);
void Decode(document::Field field, Named& out);
void Decode(document::Field field, PodResourceClaim& out);
// Shares the spec of `before`, a pod that was decoded without a diagnostic, if the two are written alike.
void Decode(document::Field field, Pod& out, const Pod* before = nullptr);
// What that would give, far more quickly, if the two are written alike but for their names and nodes.
// Otherwise null.
Ref<Pod> DecodeTwin(document::Value written, const Pod& before);

}  // namespace schedlab::api
