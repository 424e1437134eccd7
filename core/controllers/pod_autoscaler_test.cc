#include "testing/workloads.h"

namespace schedlab::test {
namespace {

std::string Scaler(int least, int most, const std::string& name = "h", const std::string& version = "v2") {
  return Doc(
      "autoscaling/" + version, "HorizontalPodAutoscaler",
      "metadata: {name: " + name +
          "}, spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, minReplicas: " +
          std::to_string(least) + ", maxReplicas: " + std::to_string(most) + "}");
}

int64_t ReplicasUnder(const std::string& more, int replicas) {
  return Schedule(Pool(3) + Workload("Deployment", "web", {.spec = "replicas: " + std::to_string(replicas)}) +
                  more)
      .workloads.at(0)
      .ready;
}

TEST(PodAutoscaler, KeepsItsTargetWithinItsBoundsUnlessThatIsAtZero) {
  EXPECT_EQ(ReplicasUnder(Scaler(3, 5), 1), 3);
  EXPECT_EQ(ReplicasUnder(Scaler(3, 5, "h", "v1"), 9), 5);
  EXPECT_EQ(ReplicasUnder(Scaler(3, 5), 4), 4);
  EXPECT_EQ(ReplicasUnder(Scaler(3, 5), 0), 0);
  EXPECT_EQ(ReplicasUnder(Scaler(3, 5) + Steps({"scale: {workload: deploy/web, replicas: 8}"}), 4), 5);
  EXPECT_EQ(ReplicasUnder(Scaler(3, 5) + Steps({Applying(Scaler(6, 7))}), 4), 6);
}

TEST(PodAutoscaler, TwoThatDisagreeStillLetARunSettle) {
  EXPECT_EQ(ReplicasUnder(Scaler(1, 2) + Scaler(6, 7, "i"), 4), 6);
}

TEST(PodAutoscaler, TheServerRefusesCrossedBounds) {
  EXPECT_THAT(DiagnosticsOf(Attempt(Scaler(3, 2))),
              Contains(HasSubstr("must be greater than or equal to `minReplicas`")));
}

}  // namespace
}  // namespace schedlab::test
