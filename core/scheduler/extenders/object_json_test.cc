#include "scheduler/extenders/object_json.h"

#include "simulation/simulation.h"
#include "testing/workloads.h"

namespace schedlab::test {
namespace {

template <typename Write>
std::string AtTheEnd(const std::string& yaml, Write write) {
  schedlab::Run run = Start(yaml);
  run.Finish();
  document::JsonWriter out;
  write(run.simulation()->cluster(), out);
  return out.Take();
}

std::string NewestPod(const std::string& yaml) {
  return AtTheEnd(yaml, [](const cluster::Cluster& cluster, document::JsonWriter& out) {
    scheduler::WritePod(cluster, cluster.end_of_pods() - 1, out);
  });
}

TEST(ObjectJson, HasWhatADaemonSetAdds) {
  const std::string affinity =
      "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: "
      "[{matchExpressions: [{key: disk, operator: Exists}]}]}}}";
  EXPECT_THAT(
      NewestPod(Node("a", "disk: ssd") +
                Workload("DaemonSet", "w", {.pod = affinity, .metadata = "uid: u1"})),
      AllOf(
          HasSubstr(
              R"("nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["a"]}]}])"),
          HasSubstr(
              R"({"key":"node.kubernetes.io/disk-pressure","operator":"Exists","effect":"NoSchedule"})"),
          HasSubstr(
              R"({"name":"w","apiVersion":"apps/v1","kind":"DaemonSet","uid":"u1","controller":true})")));
}

TEST(ObjectJson, HasAStatefulSetsClaimInPlaceOfTheVolumeOfItsName) {
  const std::string volumes = "volumes: [{name: logs, hostPath: {path: /l}}, {name: data, emptyDir: {}}]";
  EXPECT_THAT(NewestPod(Node("a") + Workload("StatefulSet", "w",
                                             {.spec = kDataClaims, .pod = volumes, .metadata = "uid: u1"})),
              AllOf(HasSubstr(R"({"name":"data","persistentVolumeClaim":{"claimName":"data-w-0"}})"),
                    HasSubstr(R"({"name":"logs","hostPath":{"path":"/l"}})"), Not(HasSubstr("emptyDir"))));
}

TEST(ObjectJson, GivesACopyNothingOfTheOriginalsLife) {
  const std::string pod =
      Pod("p", {.on = "a", .metadata = OwnedBy("ReplicaSet", "gone", "u"), .status = "podIP: 10.0.0.1"});
  EXPECT_THAT(NewestPod(Node("a") + pod + Steps({"drain: {node: a}"})),
              AllOf(HasSubstr(R"("status":{"phase":"Pending"})"), Not(HasSubstr("nodeName"))));
}

TEST(ObjectJson, HasWhatStepsDidToANode) {
  const std::string yaml = Node("a", "", "cpu: 1", "taints: [{key: old, effect: NoSchedule}]") +
                           Steps({"taint: {node: a, remove: old}", "cordon: {node: a}", "fail: {node: a}"});
  EXPECT_THAT(
      AtTheEnd(yaml, [](const cluster::Cluster& cluster,
                        document::JsonWriter& out) { scheduler::WriteNode(cluster.nodes()[0], out); }),
      AllOf(HasSubstr(R"("unschedulable":true)"), HasSubstr(R"({"type":"Ready","status":"Unknown")"),
            HasSubstr(R"({"key":"node.kubernetes.io/unreachable","effect":"NoExecute"})"),
            Not(HasSubstr(R"("old")"))));
}

}  // namespace
}  // namespace schedlab::test
