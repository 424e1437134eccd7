
#include "answers/diff.h"
#include "answers/testing.h"

namespace schedlab::test {
namespace {

Diff Between(const std::string& from, const std::string& to, const std::string& before,
             const std::string& after) {
  return Compare(Files(before), {.kubernetes = from}, Files(after), {.kubernetes = to}).value();
}

// "NoLongerFits p: one two"
std::vector<std::string> Causes(const Diff& diff) {
  std::vector<std::string> lines;
  for (const PodChange& change : diff.changes) {
    std::string& line = lines.emplace_back(ToString(change.kind));
    line += " " + (change.workload.empty() ? change.after.value().name : change.workload) + ":";
    for (const NamedBehaviour& behaviour : change.behaviours) line += " " + behaviour.name;
  }
  return lines;
}

std::vector<std::string> Causes(const std::string& from, const std::string& to, const std::string& yaml) {
  return Causes(Between(from, to, yaml, yaml));
}

std::string Small() { return Node("a", "", "cpu: 4, memory: 4Gi, pods: 110"); }

constexpr const char* kTooLarge = "resources: {requests: {cpu: 5}}";
constexpr const char* kSidecarPort =
    "initContainers: [{name: s, image: s, restartPolicy: Always, ports: [{containerPort: 80, hostPort: "
    "80}]}]";

TEST(DiffBehaviours, NamesEachChangesOwnCauseInEitherDirection) {
  const std::string yaml = Small() + Pod("large", {.spec = kTooLarge}) + Web(2, "100m", kSidecarPort);
  EXPECT_THAT(Causes("1.31", "1.36", yaml), ElementsAre("NoLongerFits deployment/web: sidecar-host-ports",
                                                        "NoLongerFits large: pod-level-resources"));
  EXPECT_THAT(Causes("1.34", "1.33", yaml), ElementsAre("NewlyFits deployment/web: sidecar-host-ports",
                                                        "NewlyFits large: pod-level-resources"));
  EXPECT_THAT(Causes("1.34", "1.35", yaml), IsEmpty());
}

TEST(DiffBehaviours, NamesBothWhereEitherWouldBeEnough) {
  const std::string yaml = Small() + Pod("holder", {.spec = kSidecarPort}) +
                           Pod("p", {.spec = std::string(kSidecarPort) + ", " + kTooLarge});
  EXPECT_THAT(Causes("1.33", "1.34", yaml),
              ElementsAre("NoLongerFits p: pod-level-resources sidecar-host-ports"));
}

TEST(DiffBehaviours, NamesNoneForAChangeOfInput) {
  const std::string both = Small() + Pod("large", {.spec = kTooLarge});
  const Diff diff = Between("1.33", "1.34", both + Pod("grown", {.requests = "cpu: 1"}),
                            both + Pod("grown", {.requests = "cpu: 9"}));
  EXPECT_THAT(Causes(diff), ElementsAre("NoLongerFits grown:", "NoLongerFits large: pod-level-resources"));
  EXPECT_THAT(ToJson(diff), HasSubstr(R"("behaviours":[{"name":"pod-level-resources","description":")"));
}

// On a, the pod evens out a node that is lopsided and stays so. On b it tilts one that was even.
TEST(DiffBehaviours, NamesTheScoreThatMovedAPod) {
  const std::string size = "cpu: 10, memory: 10Gi, pods: 110";
  const std::string yaml = Node("a", "", size) + Node("b", "", size) +
                           Pod("on-a", {.requests = "cpu: 6, memory: 0", .on = "a"}) +
                           Pod("on-b", {.requests = "cpu: 3, memory: 3Gi", .on = "b"}) +
                           Pod("p", {.requests = "cpu: 0, memory: 1Gi"});
  const Diff diff = Between("1.35", "1.36", yaml, yaml);
  ASSERT_THAT(Causes(diff), ElementsAre("Moved p: balance-scores-change"));
  EXPECT_EQ(diff.changes[0].after.value().node, "a");
}

TEST(DiffBehaviours, CanBeCancelledWhileItSearches) {
  const Workspace workspace = Files(Small() + Pod("large", {.spec = kTooLarge}));
  const auto until_the_search = [](size_t, size_t total) { return total != 0; };
  EXPECT_FALSE(
      Compare(workspace, {.kubernetes = "1.33"}, workspace, {.kubernetes = "1.34"}, until_the_search));
  EXPECT_TRUE(
      Compare(workspace, {.kubernetes = "1.34"}, workspace, {.kubernetes = "1.34"}, until_the_search));
}

}  // namespace
}  // namespace schedlab::test
