#include "answers/check.h"
#include "answers/testing.h"

namespace schedlab::test {
namespace {

using enum CheckCase::Status;

CheckResult Verdict(const std::string& cluster, const std::string& change, bool allow_unknown = false) {
  Workspace workspace;
  workspace.SetFiles({{"cluster.yaml", cluster}});
  const CheckOptions options{.baseline = workspace, .allow_unknown = allow_unknown};
  workspace.Put({"change.yaml", change});
  return Check(workspace, {}, options).value();
}

// A dump that lists no service accounts.
std::string DumpedNode() {
  return Doc("v1", "Node",
             "metadata: {name: a, uid: u1}, status: {allocatable: {cpu: 4, memory: 8Gi, pods: 110}}");
}

std::string Robot(const std::string& cpu) {
  return Workload("Deployment", "train",
                  {.pod = "serviceAccountName: robot",
                   .container = "image: i, resources: {requests: {cpu: " + cpu + "}}"});
}

TEST(Unknown, IsForAPassThatHangsOnWhatIsNotModelled) {
  const CheckResult result = Verdict(DumpedNode(), Robot("1"));
  EXPECT_EQ(result.cases.at(0).status, kUnknown);
  EXPECT_THAT(result.cases.at(0).message, HasSubstr("ServiceAccount robot"));
  EXPECT_FALSE(result.Passed());
  EXPECT_TRUE(Verdict(DumpedNode(), Robot("1"), /*allow_unknown=*/true).Passed());
  EXPECT_EQ(Verdict(DumpedNode(), Robot("9"), /*allow_unknown=*/true).cases.at(0).status, kFailed);
}

TEST(Unknown, IsOnlyForTheChange) {
  EXPECT_TRUE(Verdict(DumpedNode() + Robot("1"), Robot("1") + Pod("p")).Passed());
  EXPECT_TRUE(Verdict(DumpedNode() + Robot("1"), Robot("2")).Has(kUnknown));
}

TEST(Unknown, AnotherSchedulerCountsOnlyIfTheClusterShowsIt) {
  const std::string pod = Pod("p", {.spec = "schedulerName: volcano"});
  EXPECT_EQ(Verdict(Node("a"), pod).cases.at(0).status, kFailed);
  const std::string placed = Pod("q", {.spec = "schedulerName: volcano", .on = "a", .metadata = "uid: u"});
  EXPECT_EQ(Verdict(Node("a") + placed, pod).cases.at(0).status, kUnknown);
}

TEST(Unknown, AnExtenderThatWasLeftOutCountsForThePodsThatItFilters) {
  const auto status = [](const std::string& extender) {
    return Verdict(Node("a") + Config("extenders: [{urlPrefix: 'http://e', " + extender + "}]"), Pod("p"))
        .cases.at(0)
        .status;
  };
  EXPECT_EQ(status("filterVerb: filter"), kUnknown);
  EXPECT_EQ(status("prioritizeVerb: prioritize, weight: 1"), kPassed);
  EXPECT_EQ(status("filterVerb: filter, managedResources: [{name: example.com/x}]"), kPassed);
}

TEST(Waves, AJobPassesIfItsWaitingPodsFitOnceItsRunningOnesEnd) {
  const std::string job =
      Workload("Job", "j", {.spec = "completions: 9, parallelism: 9", .pod = "restartPolicy: Never"});
  EXPECT_TRUE(Verdict(Node("a"), job).Passed());
  EXPECT_FALSE(Verdict(Node("a"), job + Steps({"cordon: {node: a}"})).Passed());
  EXPECT_FALSE(Verdict(Node("a") + Pod("p", {.requests = "cpu: 4", .on = "a"}), job).Passed());
}

}  // namespace
}  // namespace schedlab::test
