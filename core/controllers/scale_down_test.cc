#include <algorithm>

#include "testing/workloads.h"

namespace schedlab::test {
namespace {

// cluster-autoscaler's unneededNodesLimit: 2 at a time, for the 3 scans that a node needs to ripen and one
// more.
TEST(ScaleDown, SeeksNoMoreUnneededNodesThanItCouldRemoveWhileTheyRipen) {
  const std::string yaml = NamedPool("p", 20, "autoscaling: {min: 0, max: 20}", "8") +
                           Workload("Deployment", "web", {.spec = "replicas: 20"}) +
                           Doc("schedlab/v1", "Autoscaler",
                               "flags: {max-scale-down-parallelism: 2, scale-down-unneeded-time: 30s}");
  schedlab::Run run = Start(yaml + Steps({"wait: 15s", "wait: 1h"}));
  run.Finish();
  const auto is_candidate = [](const NodeState& node) { return !node.taints.empty(); };
  EXPECT_EQ(std::ranges::count_if(run.StateAfter(1).value().nodes, is_candidate), 8);
  EXPECT_LE(run.StateAfter(2).value().nodes.size(), 5);
}

}  // namespace
}  // namespace schedlab::test
