#include "api/pod.h"

#include "api/well_known.h"

namespace schedlab::api {
namespace {

using document::Field;

void DecodeSpec(Field field, PodSpec& out, std::string& node_name) {
  out.origin = {field.value()};
  auto affinity = [&](Field rules) {
    rules.Read({{"nodeAffinity", out.node_affinity},
                {"podAffinity", out.pod_affinity},
                {"podAntiAffinity", out.pod_anti_affinity}});
  };
  auto os = [&](Field system) { system.Read({{"name", out.os}}); };
  field.Read("PodSpec", {{"containers", out.containers},
                         {"nodeName", node_name},
                         {"initContainers", out.init_containers},
                         {"resources", out.resources},
                         {"overhead", out.overhead},
                         {"volumes", out.volumes},
                         {"resourceClaims", out.resource_claims},
                         {"hostNetwork", out.host_network},
                         {"os", os},
                         {"nodeSelector", out.node_selector},
                         {"affinity", affinity},
                         {"tolerations", out.tolerations},
                         {"topologySpreadConstraints", out.topology_spread_constraints},
                         {"schedulerName", out.scheduler_name},
                         {"schedulingGates", out.scheduling_gates},
                         {"priorityClassName", out.priority_class_name},
                         {"priority", out.priority},
                         {"preemptionPolicy", out.preemption_policy},
                         {"runtimeClassName", out.runtime_class_name},
                         {"terminationGracePeriodSeconds", out.termination_grace_period_seconds},
                         {"activeDeadlineSeconds", out.active_deadline_seconds}});
}

bool DifferOnlyInNode(document::Value spec, document::Value other) {
  const auto is_node = [](document::Value member) {
    return member.key() == "nodeName" && member.type() == document::Type::kString && !member.overrides();
  };
  return spec.type() == other.type() && spec.size() == other.size() &&
         std::equal(spec.begin(), spec.end(), other.begin(), [&](document::Value a, document::Value b) {
           return a.IsWrittenLike(b) || (is_node(a) && is_node(b));
         });
}

}  // namespace

std::string_view PodSpec::ServiceAccountName() const {
  for (const document::Value name : {origin["serviceAccountName"], origin["serviceAccount"]}) {
    if (!name.is_null() && !name.text().empty()) return name.text();
  }
  return "default";
}

std::string_view Pod::SchedulerName() const {
  return spec->scheduler_name.empty() ? kDefaultSchedulerName : std::string_view(spec->scheduler_name);
}

bool Pod::IsFinished() const { return status.phase == "Succeeded" || status.phase == "Failed"; }

bool Pod::BelongsToNode() const {
  const OwnerReference* owner = metadata.Controller();
  return (owner != nullptr && owner->kind == "DaemonSet") || metadata.annotations.Has(kAnnotationMirror);
}

std::string Pod::ClaimName(const Volume& volume) const {
  if (volume.source.type == VolumeSource::Type::kEphemeral) return metadata.name + "-" + volume.name;
  return volume.source.type == VolumeSource::Type::kPersistentVolumeClaim ? volume.source.id : "";
}

const std::string* Pod::ClaimName(const PodResourceClaim& entry) const {
  if (entry.resource_claim_name) return &*entry.resource_claim_name;
  if (!status.claims) return nullptr;
  const std::vector<PodResourceClaimStatus>& made = status.claims->resource_claim_statuses;
  const auto found = std::ranges::find(made, entry.name, &PodResourceClaimStatus::name);
  return found != made.end() ? &found->resource_claim_name : nullptr;
}

const PodExtendedResourceClaimStatus* Pod::ExtendedResourceClaim() const {
  if (!status.claims || !status.claims->extended_resource_claim_status) return nullptr;
  return &*status.claims->extended_resource_claim_status;
}

static void Decode(Field field, ContainerClaim& out) {
  field.Read({{"name", out.name}, {"request", out.request}});
}

void Decode(Field field, PodResourceClaim& out) {
  field.Read("PodResourceClaim", {{"name", out.name},
                                  {"resourceClaimName", out.resource_claim_name},
                                  {"resourceClaimTemplateName", out.resource_claim_template_name}});
}

static void Decode(Field field, ContainerPort& out) {
  field.Read("ContainerPort", {{"containerPort", out.container_port},
                               {"hostPort", out.host_port},
                               {"hostIP", out.host_ip},
                               {"protocol", out.protocol}});
}

void Decode(Field field, Container& out) {
  out.origin = {field.value()};
  auto rules = [&](Field list) {
    if (!list.Expect(document::Type::kList)) return;
    for (const document::Value rule : list.value())
      list.At(rule).Read("ContainerRestartRule", {{"action", out.restart_actions.emplace_back()}});
  };
  auto resources = [&](Field all) {
    all.Read(
        {{"requests", out.resources.requests}, {"limits", out.resources.limits}, {"claims", out.claims}});
  };
  field.Read("Container", {{"name", out.name},
                           {"image", out.image},
                           {"resources", resources},
                           {"ports", out.ports},
                           {"restartPolicy", out.restart_policy},
                           {"restartPolicyRules", rules}});
}

static void Decode(Field field, PodAffinityTerm& out) {
  field.Read({{"labelSelector", out.label_selector},
              {"topologyKey", out.topology_key},
              {"namespaces", out.namespaces},
              {"namespaceSelector", out.namespace_selector},
              {"matchLabelKeys", out.match_label_keys},
              {"mismatchLabelKeys", out.mismatch_label_keys}});
}

static void Decode(Field field, WeightedPodAffinityTerm& out) {
  field.Read({{"weight", out.weight}, {"podAffinityTerm", out.term}});
}

void Decode(Field field, PodAffinity& out) {
  field.Read({{"requiredDuringSchedulingIgnoredDuringExecution", out.required},
              {"preferredDuringSchedulingIgnoredDuringExecution", out.preferred}});
}

void Decode(Field field, TopologySpreadConstraint& out) {
  field.Read({{"maxSkew", out.max_skew},
              {"topologyKey", out.topology_key},
              {"whenUnsatisfiable", out.when_unsatisfiable},
              {"labelSelector", out.label_selector},
              {"minDomains", out.min_domains},
              {"nodeAffinityPolicy", out.node_affinity_policy},
              {"nodeTaintsPolicy", out.node_taints_policy},
              {"matchLabelKeys", out.match_label_keys}});
}

void Decode(Field field, Named& out) { field.ReadSome({{"name", out.name}}); }

static void Decode(Field field, ContainerStatus& out) {
  field.ReadSome(
      {{"name", out.name}, {"resources", out.resources}, {"allocatedResources", out.allocated_resources}});
}

static void Decode(Field field, PodResourceClaimStatus& out) {
  field.ReadSome({{"name", out.name}, {"resourceClaimName", out.resource_claim_name}});
}

static void Decode(Field field, ContainerExtendedResourceRequest& out) {
  field.ReadSome({{"containerName", out.container_name},
                  {"resourceName", out.resource_name},
                  {"requestName", out.request_name}});
}

static void Decode(Field field, PodExtendedResourceClaimStatus& out) {
  field.ReadSome({{"resourceClaimName", out.resource_claim_name}, {"requestMappings", out.request_mappings}});
}

Ref<Pod> DecodeTwin(document::Value written, const Pod& before) {
  std::array<document::Value, 2> differing;
  if (before.metadata.IsFromCluster() || !written.IsWrittenLike(before.metadata.origin, differing))
    return nullptr;
  const document::Value name = written["metadata"]["name"];
  const document::Value node =
      differing[1].exists() || differing[0] != name ? written["spec"]["nodeName"] : name;
  if (std::ranges::any_of(differing,
                          [&](document::Value one) { return one.exists() && one != name && one != node; }))
    return nullptr;
  auto twin = std::make_shared<Pod>(before);
  twin->metadata.origin = twin->metadata.last_applied = written;
  twin->metadata.name = name.text();
  if (node != name) twin->node_name = node.text();
  return twin;
}

void Decode(Field field, Pod& out, const Pod* before) {
  DecodeEnvelope(field, out.metadata);
  const Field written = field["spec"];
  if (before != nullptr && DifferOnlyInNode(written.value(), before->metadata.origin["spec"])) {
    out.spec = before->spec;
    out.node_name = written.value()["nodeName"].text();
  } else {
    auto spec = std::make_shared<PodSpec>();
    DecodeSpec(written, *spec, out.node_name);
    out.spec = std::move(spec);
  }
  PodClaimStatuses claims;
  field["status"].ReadSome({{"phase", out.status.phase},
                            {"nominatedNodeName", out.status.nominated_node_name},
                            {"startTime", out.status.start_time},
                            {"conditions", out.status.conditions},
                            {"containerStatuses", out.status.container_statuses},
                            {"initContainerStatuses", out.status.init_container_statuses},
                            {"resources", out.status.resources},
                            {"allocatedResources", out.status.allocated_resources},
                            {"resourceClaimStatuses", claims.resource_claim_statuses},
                            {"extendedResourceClaimStatus", claims.extended_resource_claim_status}});
  if (!claims.resource_claim_statuses.empty() || claims.extended_resource_claim_status)
    out.status.claims = std::make_shared<PodClaimStatuses>(std::move(claims));
}

// clang-format off
const KindDescription Pod::kKind = {
    .name = "Pod", .api_version = "v1", .short_name = "po", .namespaced = true, .topic = Topic::kCluster,
    .summary = "One pod.", .fields = R"(!spec:PodSpec status:PodStatus
PodSpec !containers:[]Container !initContainers:[]Container !affinity:Affinity !nodeName:name !nodeSelector:{}labelValue
  !topologySpreadConstraints:[]SpreadConstraint !tolerations:[]Toleration !volumes:[]Volume !hostNetwork:bool os:PodOS
  overhead:{}quantity !preemptionPolicy:keyword priority:int !priorityClassName:name resources:Resources
  restartPolicy:keyword !runtimeClassName:name !schedulerName:labelKey !schedulingGates:[]SchedulingGate
  !terminationGracePeriodSeconds:int activeDeadlineSeconds:int
  serviceAccountName:name serviceAccount:name securityContext:SecurityContext !resourceClaims:[]PodResourceClaim
PodResourceClaim name:name !resourceClaimName:name !resourceClaimTemplateName:name
Container name:name !image:image imagePullPolicy:keyword !resources:Resources !ports:[]ContainerPort
  restartPolicy:keyword restartPolicyRules:[]RestartRule
  volumeMounts:[]VolumeUse volumeDevices:[]VolumeUse lifecycle:Lifecycle securityContext:SecurityContext
SecurityContext runAsUser:int capabilities:Capabilities procMount:securityTerm seccompProfile:SecurityType
  appArmorProfile:SecurityType seLinuxOptions:SecurityType sysctls:[]Sysctl
Capabilities add:[]securityTerm drop:[]securityTerm
SecurityType type:securityTerm
Sysctl name:securityTerm
Resources !requests:Amounts|{}quantity !limits:Amounts|{}quantity !claims:[]ContainerClaim
ContainerClaim name:name request:name
Amounts !cpu:quantity !memory:quantity !ephemeral-storage:quantity
ContainerPort !containerPort:int !hostPort:int !hostIP:address protocol:keyword name:name
VolumeUse name:name
Lifecycle postStart:LifecycleHandler preStop:LifecycleHandler
LifecycleHandler sleep:SleepAction
SleepAction seconds:int
RestartRule action:keyword
PodOS name:keyword
SchedulingGate name:labelKey
Affinity !nodeAffinity:NodeAffinity !podAffinity:PodAffinity !podAntiAffinity:PodAffinity
PodAffinity !requiredDuringSchedulingIgnoredDuringExecution:[]PodAffinityTerm
  !preferredDuringSchedulingIgnoredDuringExecution:[]WeightedPodAffinityTerm
WeightedPodAffinityTerm !weight:int !podAffinityTerm:PodAffinityTerm
PodAffinityTerm !labelSelector:LabelSelector !topologyKey:labelKey !namespaces:[]name !namespaceSelector:LabelSelector
  !matchLabelKeys:[]labelKey !mismatchLabelKeys:[]labelKey
Volume name:name !persistentVolumeClaim:ClaimSource ephemeral:EphemeralSource csi:CSISource azureDisk:AzureSource
  awsElasticBlockStore:EBSSource emptyDir:EmptyDirSource
EmptyDirSource medium:keyword
ClaimSource !claimName:name
EphemeralSource volumeClaimTemplate:PersistentVolumeClaim
PodStatus phase:keyword nominatedNodeName:name startTime:time conditions:[]Condition resources:Resources
  allocatedResources:{}quantity containerStatuses:[]ContainerStatus initContainerStatuses:[]ContainerStatus
  resourceClaimStatuses:[]PodResourceClaim extendedResourceClaimStatus:ExtendedClaimStatus
ExtendedClaimStatus resourceClaimName:name requestMappings:[]RequestMapping
RequestMapping containerName:name resourceName:labelKey requestName:name
ContainerStatus name:name resources:Resources allocatedResources:{}quantity restartCount:int)"};
// clang-format on

}  // namespace schedlab::api
