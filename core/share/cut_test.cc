#include <fmt/format.h>

#include "answers/explain.h"
#include "answers/testing.h"
#include "share/share.h"

namespace schedlab::test {
namespace {

// Nodes of a cluster, each with three pods that take unlike amounts of it.
std::string CrowdedDump(int nodes, const std::string& pods = "110") {
  std::string dump;
  for (int node = 0; node < nodes; ++node) {
    dump +=
        Doc("v1", "Node",
            fmt::format(
                "metadata: {{name: n{0}, uid: n{0}, labels: {{kubernetes.io/hostname: n{0}, rack: r{0}}}}}, "
                "spec: {{{1}}}, status: {{allocatable: {{cpu: 4, memory: 8Gi, pods: {2}}}}}",
                node, node % 4 == 3 ? kTainted : "", pods));
    for (int pod = 0; pod < 3; ++pod) {
      dump += Pod(fmt::format("app{}-{}", pod, node),
                  {.requests = fmt::format("cpu: {}m", 700 + (node * 37 % 500)),
                   .on = fmt::format("n{}", node),
                   .metadata = fmt::format("uid: p{}-{}", pod, node)});
    }
  }
  return dump;
}

// Its text. The explanation has to be the same, word for word.
std::string CutTo(const std::string& yaml, const std::string& pod) {
  const schedlab::Run whole = Finished(yaml);
  const Share share = *MakeShare(whole, {.only = pod});
  EXPECT_THAT(share.differences, IsEmpty());
  Workspace workspace;
  workspace.SetFiles(share.scenario.files);
  schedlab::Run least(workspace, share.scenario.Complete());
  least.Finish();
  const auto told = [](const PodExplanation& one) {
    std::vector<std::string> lines = {one.summary.substr(one.pod->name.size()), one.message};
    for (const BlockingRule& rule : one.rules)
      lines.push_back(fmt::format("{} {} {}", rule.title, rule.nodes, rule.alone));
    for (const RootCause& cause : one.root_causes) lines.push_back(cause.text);
    std::ranges::sort(lines);
    return lines;
  };
  EXPECT_EQ(told(ExplainPod(least, share.scenario.selected_pod)), told(ExplainPod(whole, pod)));
  std::string text;
  for (const File& file : share.scenario.files) text += file.text;
  return text;
}

size_t CountKind(const std::string& text, const std::string& kind) {
  return api::Split(text, "\nkind: " + kind + "\n").size() - 1;
}

TEST(ShareOnly, FoldsNodesIntoPoolsAndPodsIntoAFew) {
  const std::string text = CutTo(CrowdedDump(120) + Pod("p", {.requests = "cpu: 3"}), "p");
  EXPECT_LE(CountKind(text, "Node"), 2U);
  EXPECT_LE(CountKind(text, "NodePool"), 3U);
  EXPECT_LE(CountKind(text, "Pod") + CountKind(text, "DaemonSet"), 6U);
  EXPECT_THAT(text, AllOf(Not(HasSubstr("app0")), Not(HasSubstr("rack"))));
}

TEST(ShareOnly, KeepsNodesAtTheirLimitOfPods) {
  EXPECT_LE(CountKind(CutTo(CrowdedDump(40, "3") + Pod("p"), "p"), "Node"), 2U);
}

TEST(ShareOnly, KeepsWhatTheExplanationNamesAndNothingElse) {
  const std::string text = CutTo(NamedPool("pool", 2) + Apps("Deployment", "cache", 2, "", Avoids("cache")) +
                                     Apps("Deployment", "idle", 2) + Web(1, "", Avoids("cache")),
                                 "web");
  EXPECT_THAT(text, AllOf(HasSubstr("name: cache"), Not(HasSubstr("idle"))));
}

TEST(ShareOnly, KeepsTheStepsAndTheObjectsBehindACause) {
  const std::string budget =
      Doc("policy/v1", "PodDisruptionBudget",
          "metadata: {name: b}, spec: {selector: {matchLabels: {app: web}}, minAvailable: 1}");
  EXPECT_THAT(
      CutTo(Node("a") + Web(1) + Apps("Deployment", "idle", 1) + budget + Steps({"drain: {node: a}"}), "web"),
      AllOf(HasSubstr("minAvailable"), HasSubstr("drain"), Not(HasSubstr("idle"))));
  EXPECT_THAT(CutTo(Node("a") + Apps("Deployment", "idle", 1) + Web(1, "", "priorityClassName: none"), "web"),
              Not(HasSubstr("idle")));
}

TEST(ShareOnly, IsForAPlacedPodToo) {
  EXPECT_THAT(CutTo(CrowdedDump(12) + Pod("p", {.requests = "cpu: 100m"}), "p"), Not(HasSubstr("app0")));
}

TEST(ShareOnly, RefusesAnUnknownPodAndCanBeCancelled) {
  const schedlab::Run run = Finished(Node("a") + Pod("p"));
  EXPECT_EQ(MakeShare(run, {.only = "q"})->diagnostics.at(0).code, "unknown-pod");
  EXPECT_FALSE(MakeShare(run, {.only = "p"}, [](size_t, size_t) { return false; }).has_value());
}

}  // namespace
}  // namespace schedlab::test
