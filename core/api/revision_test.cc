#include <gtest/gtest.h>

#include "api/revision.h"
#include "document/test_support.h"

namespace schedlab::api {
namespace {

uint64_t Of(const std::string& spec, const std::string& metadata = "") {
  const document::Parsed parsed("{metadata: {" + metadata + "}, spec: {" + spec + "}}");
  EXPECT_TRUE(parsed.errors.empty());
  return RevisionOf(parsed.first());
}

uint64_t OfContainer(const std::string& members) { return Of("containers: [{name: c, " + members + "}]"); }

TEST(Revision, IgnoresWhatTheServerFillsIn) {
  EXPECT_EQ(Of("serviceAccountName: s", "labels: {app: web}"),
            Of("dnsPolicy: ClusterFirst, securityContext: {}, serviceAccount: s, serviceAccountName: s, "
               "tolerations: []",
               "creationTimestamp: null, labels: {pod-template-hash: abc, app: web}"));
  EXPECT_EQ(
      OfContainer("image: 'host:5000/app', ports: [{containerPort: 80}]"),
      OfContainer(
          "ports: [{containerPort: 80, protocol: TCP}], image: 'host:5000/app', imagePullPolicy: Always"));
  EXPECT_EQ(OfContainer("resources: {limits: {cpu: 0.5, memory: 1.5Gi}}"),
            OfContainer("resources: {limits: {cpu: 500m, memory: 1536Mi}}"));
  EXPECT_EQ(Of("volumes: [{name: v, secret: {secretName: s, defaultMode: 0644}}]"),
            Of("volumes: [{name: v, secret: {secretName: s}}]"));
}

TEST(Revision, TakesAZeroInAProbeForItsDefault) {
  EXPECT_EQ(OfContainer("livenessProbe: {timeoutSeconds: 0, failureThreshold: 0}"),
            OfContainer("livenessProbe: {timeoutSeconds: 1, failureThreshold: 3, periodSeconds: 10}"));
}

TEST(Revision, SeesEveryRealChange) {
  EXPECT_NE(OfContainer("env: [{name: A, value: '1'}]"), OfContainer("env: [{name: A, value: '2'}]"));
  EXPECT_NE(OfContainer("args: [a, b]"), OfContainer("args: [b, a]"));
  EXPECT_NE(OfContainer("args: [ab]"), OfContainer("args: [a, b]"));
  EXPECT_NE(OfContainer("image: app:1"), OfContainer("image: app:1, imagePullPolicy: Always"));
  EXPECT_NE(OfContainer("image: a"), OfContainer("image: a, securityContext: {privileged: false}"));
  EXPECT_NE(OfContainer("image: a"), OfContainer("image: a, resources: {requests: {cpu: 0}}"));
  EXPECT_NE(Of(""), Of("nodeSelector: {gpu: ''}"));
  EXPECT_NE(Of("topologySpreadConstraints: [{maxSkew: 1}]"),
            Of("topologySpreadConstraints: [{maxSkew: 1, labelSelector: {}}]"));
}

TEST(Revision, ChangesWithAPodsClaims) {
  EXPECT_NE(Of("resourceClaims: [{name: gpu, resourceClaimTemplateName: small}]"),
            Of("resourceClaims: [{name: gpu, resourceClaimTemplateName: large}]"));
}

}  // namespace
}  // namespace schedlab::api
