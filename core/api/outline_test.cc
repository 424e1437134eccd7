#include "document/outline.h"

#include "api/object.h"
#include "document/test_support.h"

namespace schedlab::api {
namespace {

// `path` names a member of the object, which is of this kind and has these members.
std::string Home(const std::string& kind, const std::string& members, std::string_view path) {
  const document::Parsed parsed("{kind: " + kind + ", " + members + "}");
  const document::Value object = parsed.first();
  EXPECT_EQ(PathTo(object, Nearest(object, path)), path);
  return HomeOf(ReadSchemas(), object, Nearest(object, path));
}

TEST(HomeOf, LooksDown) {
  EXPECT_EQ(Home("Deployment", "spec: {nodeSelector: {}}", "spec.nodeSelector"), "spec.template.spec");
  EXPECT_EQ(Home("CronJob", "spec: {affinity: {}}", "spec.affinity"), "spec.jobTemplate.spec.template.spec");
  EXPECT_EQ(Home("Pod", "spec: {limits: {}}", "spec.limits"), "spec.containers[].resources");
}

TEST(HomeOf, LooksUpAndAcross) {
  EXPECT_EQ(Home("Pod", "spec: {containers: [{tolerations: []}]}", "spec.containers[0].tolerations"), "spec");
  EXPECT_EQ(Home("Node", "spec: {allocatable: {}}", "spec.allocatable"), "status");
  EXPECT_EQ(Home("Job", "spec: {template: {spec: {labels: {}}}}", "spec.template.spec.labels"),
            "spec.template.metadata");
}

TEST(HomeOf, StaysInTheSameElement) {
  EXPECT_EQ(Home("Pod", "spec: {initContainers: [{}, {requests: {}}]}", "spec.initContainers[1].requests"),
            "spec.initContainers[1].resources");
  EXPECT_EQ(Home("StatefulSet", "spec: {volumeClaimTemplates: [{spec: {requests: {}}}]}",
                 "spec.volumeClaimTemplates[0].spec.requests"),
            "spec.volumeClaimTemplates[0].spec.resources");
}

TEST(HomeOf, NamesEachOfEquallyNearHomes) {
  EXPECT_EQ(Home("Pod", "spec: {containers: [{resources: {cpu: 1}}]}", "spec.containers[0].resources.cpu"),
            "spec.containers[0].resources.requests or spec.containers[0].resources.limits");
}

TEST(HomeOf, KnowsNoHomeForAFieldOfAnotherKind) {
  EXPECT_EQ(Home("DaemonSet", "spec: {replicas: 2}", "spec.replicas"), "");
  EXPECT_EQ(Home("Service", "spec: {nodeSelector: {}}", "spec.nodeSelector"), "");
}

}  // namespace
}  // namespace schedlab::api
