#include "apiserver/testing.h"

namespace schedlab::apiserver {
namespace {

// That the object's one error is `error`.
void ExpectInvalid(const std::string& yaml, const std::string& error) {
  const std::string messages = Applied(yaml).Messages();
  const std::string marker = " is invalid: ";
  ASSERT_THAT(messages, HasSubstr(marker)) << yaml;
  EXPECT_EQ(messages.substr(messages.find(marker) + marker.size()), error) << yaml;
}

TEST(Validation, Metadata) {
  ExpectInvalid(PodDoc("", "", ""), "metadata.name: Required value: name or generateName is required");
  ExpectInvalid(Doc("Namespace", "", "name: a.b"),
                R"(metadata.name: Invalid value: "a.b": must not contain dots)");
  EXPECT_EQ(Applied(Doc("PodDisruptionBudget", "spec: {}", "name: Any")).Messages(), "");
}

TEST(Validation, Resources) {
  const auto expect = [](const std::string& resources, const std::string& error) {
    ExpectInvalid(PodDoc("", "resources: {" + resources + "}"), "spec.containers[0].resources" + error);
  };
  expect("requests: {cpu: -1}", R"(.requests[cpu]: Invalid value: "-1": must be greater than or equal to 0)");
  expect("requests: {cpu: 2}, limits: {cpu: 1}",
         R"(.requests: Invalid value: "2": must be less than or equal to cpu limit of 1)");
  expect("requests: {a.com/g: 1}",
         ".limits: Required value: Limit must be set for non overcommitable resources");
  expect("requests: {a.com/g: 1}, limits: {a.com/g: 2}",
         R"(.requests: Invalid value: "1": must be equal to a.com/g limit of 2)");
  expect("requests: {pods: 1}",
         R"(.requests[pods]: Invalid value: "pods": must be a standard resource for containers)");
  expect("limits: {hugepages-2Mi: 2Mi}", ": Forbidden: HugePages require cpu or memory");
}

TEST(Validation, PodLevelResources) {
  ExpectInvalid(PodDoc("resources: {requests: {cpu: 1}}", "resources: {requests: {cpu: 2}}"),
                R"(spec.resources.requests[cpu]: Invalid value: "1": )"
                "must be greater than or equal to aggregate container requests of 2");
  ExpectInvalid(PodDoc("os: {name: windows}, resources: {limits: {cpu: 1}}"),
                "spec.resources: Forbidden: may not be set for a windows pod");
}

TEST(Validation, Containers) {
  ExpectInvalid(Doc("Pod", "spec: {}"), "spec.containers: Required value");
  ExpectInvalid(PodDoc("initContainers: [{name: c, image: i}]"),
                R"(spec.initContainers[0].name: Duplicate value: "c")");
  ExpectInvalid(PodDoc("", "ports: [{containerPort: 1, hostPort: 2}, {containerPort: 3, hostPort: 2}]"),
                R"(spec.containers[0].ports[1].hostPort: Duplicate value: "TCP//2")");
  ExpectInvalid(PodDoc("hostNetwork: true", "ports: [{containerPort: 1, hostPort: 2}]"),
                "spec.containers[0].ports[0].hostPort: Invalid value: 2: "
                "must match `containerPort` when `hostNetwork` is true");
}

TEST(Validation, FindsARepeatInALongList) {
  std::string gates;
  for (int i = 0; i < 12; ++i) gates += "{name: g" + std::to_string(i) + "}, ";
  ExpectInvalid(PodDoc("schedulingGates: [" + gates + "{name: g10}]"),
                R"(spec.schedulingGates[12]: Duplicate value: "g10")");
}

TEST(Validation, Placement) {
  ExpectInvalid(PodDoc("nodeName: a, schedulingGates: [{name: g}]"),
                "spec.nodeName: Forbidden: cannot be set until all schedulingGates have been cleared");
  ExpectInvalid(PodDoc("tolerations: [{key: a, tolerationSeconds: 1}]"),
                R"(spec.tolerations[0].effect: Invalid value: "": )"
                "effect must be 'NoExecute' when `tolerationSeconds` is set");
  ExpectInvalid(
      PodDoc("affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {}}}"),
      "spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms: "
      "Required value: must have at least one node selector term");
}

TEST(Validation, SeesLabelKeysAfterTheyAreMerged) {
  const std::string spread =
      "topologySpreadConstraints: [{maxSkew: 1, topologyKey: k, whenUnsatisfiable: DoNotSchedule, "
      "labelSelector: {matchLabels: {a: b}}, matchLabelKeys: [a]}]";
  EXPECT_EQ(Applied(PodDoc(spread)).Messages(), "");
  ExpectInvalid(PodDoc(spread, "", "name: x, labels: {a: b}"),
                R"(spec.topologySpreadConstraints[0][0]: Invalid value: "a": )"
                "exists in both matchLabelKeys and labelSelector");
}

TEST(Validation, AdmitsResourceClaimsAndAVolumeWithoutASource) {
  EXPECT_EQ(
      Applied(PodDoc("resourceClaims: [{name: a, resourceClaimName: b}], volumes: [{name: v}]")).Messages(),
      "");
}

TEST(Validation, Volumes) {
  ExpectInvalid(PodDoc("volumes: [{name: v, persistentVolumeClaim: {}}]"),
                "spec.volumes[0].persistentVolumeClaim.claimName: Required value");
  ExpectInvalid(PodDoc("volumes: [{name: v, nfs: {server: a, path: /a}, hostPath: {path: /a}}]"),
                "spec.volumes[0].nfs: Forbidden: may not specify more than 1 volume type");
  ExpectInvalid(ClaimDoc("0"), R"(spec.resources[storage]: Invalid value: "0": must be greater than zero)");
  const std::string volume = "spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, ";
  ExpectInvalid(Doc("PersistentVolume", volume + "local: {path: /a}}"),
                "spec.nodeAffinity: Required value: Local volume requires node affinity");
  ExpectInvalid(
      Doc("PersistentVolume", volume + "csi: {driver: d, volumeHandle: h}, volumeAttributesClassName: ''}"),
      "spec.volumeAttributesClassName: Required value: an empty string is disallowed");
}

TEST(Validation, StorageKinds) {
  ExpectInvalid(Doc("StorageClass", ""), "provisioner: Required value");
  ExpectInvalid(Doc("CSINode", "spec: {drivers: [{name: a}]}"), "spec.drivers[0].nodeID: Required value");
  ExpectInvalid(Doc("CSIStorageCapacity", "storageClassName: s, capacity: -1"),
                R"(capacity: Invalid value: "-1": must be greater than or equal to 0)");
  ExpectInvalid(
      Doc("VolumeAttachment", "spec: {attacher: a, nodeName: b}"),
      "spec.source: Required value: must specify exactly one of inlineVolumeSpec and persistentVolumeName");
}

TEST(Validation, Nodes) {
  ExpectInvalid(
      Doc("Node", "spec: {taints: [{key: a, effect: NoExecute}, {key: a, value: b, effect: NoExecute}]}"),
      R"(metadata.taints[1]: Duplicate value: {"Key":"a","Value":"b","Effect":"NoExecute","TimeAdded":null})"
      ": taints must be unique by key and effect pair");
  ExpectInvalid(Doc("Node", "status: {allocatable: {pods: 1.5}}"),
                R"(status.allocatable.pods: Invalid value: "1500m": must be an integer)");
}

TEST(Validation, Policies) {
  ExpectInvalid(Doc("PriorityClass", "value: 1000000001"),
                "value: Forbidden: maximum allowed value of a user defined priority is 1000000000");
  ExpectInvalid(
      Doc("PriorityClass", "value: 1", "name: system-x"),
      "metadata.name: Forbidden: priority class names with 'system-' prefix are reserved for system "
      "use only. error: system-x is not a known system priority class");
  ExpectInvalid(Doc("PodDisruptionBudget", "spec: {maxUnavailable: 101%}"),
                R"(spec.maxUnavailable: Invalid value: "101%": must not be greater than 100%)");
  ExpectInvalid(Doc("LimitRange", "spec: {limits: [{type: Pod, min: {cpu: 2}, max: {cpu: 1}}]}"),
                R"(spec.limits[0].min[cpu]: Invalid value: "2": min value 2 is greater than max value 1)");
}

TEST(Validation, Workloads) {
  const std::string pods =
      "template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: app}]}}";
  const std::string mismatch =
      R"(spec.template.metadata.labels: Invalid value: {"a":"b"}: `selector` does not match template `labels`)";
  ExpectInvalid(Doc("Deployment", "spec: {selector: {matchLabels: {a: c}}, " + pods + "}"), mismatch);
  ExpectInvalid(Doc("Job",
                    "spec: {manualSelector: true, selector: {matchLabels: {a: c}}, template: {metadata: "
                    "{labels: {a: b}}, "
                    "spec: {restartPolicy: Never, containers: [{name: c, image: app}]}}}"),
                mismatch);
  ExpectInvalid(Doc("ReplicaSet", "spec: {selector: {}, " + pods + "}"),
                "spec.selector: Invalid value: {}: empty selector is invalid for deployment");
}

}  // namespace
}  // namespace schedlab::apiserver
