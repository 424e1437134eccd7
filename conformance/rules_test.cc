// Rules against the plugins that they restate, and the quick way to evaluate them against the plain one.
#include <fmt/format.h>

#include "plugins/stand_in/testing.h"
#include "random_cluster.h"
#include "speed/least_allocated.h"

namespace schedlab::conformance {
namespace {

std::vector<std::string> PlacementsOf(const std::string& yaml, uint32_t seed) {
  schedlab::Run run = test::Start(yaml, {.seed = seed});
  run.Finish();
  const Result result = run.GetResult();
  EXPECT_FALSE(HasErrors(result.diagnostics));
  std::vector<std::string> lines;
  lines.reserve(result.pods.size());
  for (const PodResult& pod : result.pods)
    lines.push_back(fmt::format("{} {} {}", pod.name, ToString(pod.status), pod.node));
  return lines;
}

// Without the plugin at those points, the pods must go elsewhere.
void ExpectRestates(const std::string& rules, const std::string& without) {
  for (uint32_t seed = 1; seed <= 6; ++seed) {
    const size_t nodes = seed % 2 == 0 ? 150 : 20;
    RandomCluster cluster(seed, {.nodes = nodes, .running = nodes, .pods = 3 * nodes, .priorities = true});
    // Replicas in a row share what is worked out for them.
    if (seed > 3)
      std::ranges::stable_sort(cluster.pods, {}, [](const RandomPod& pod) { return pod.needs.Yaml(); });
    for (size_t i = 0; i < cluster.pods.size(); i += 7) {
      if (cluster.pods[i].spec.find("nodeSelector") == std::string::npos)
        cluster.pods[i].spec += ", nodeSelector: {topology.kubernetes.io/zone: z1}";
    }
    const std::string yaml = cluster.Yaml();
    const std::vector<std::string> built_in = PlacementsOf(yaml, seed);
    EXPECT_EQ(PlacementsOf(yaml + test::Fake(rules, without), seed), built_in) << "seed " << seed;
    EXPECT_NE(PlacementsOf(yaml + test::Fake("filter: []", without), seed), built_in) << "seed " << seed;
  }
}

TEST(Rules, RestateLeastAllocated) {
  ExpectRestates(fmt::format("score: \"{}\"", speed::kLeastAllocated),
                 "score: {disabled: [{name: NodeResourcesFit}]}");
}

// It runs ahead of NodeResourcesFit, as NodeAffinity does, so that preemption looks at the same nodes.
TEST(Rules, RestateANodeSelector) {
  ExpectRestates(
      "filter: [{require: 'pod.nodeSelector.all(key, key in node.labels && node.labels[key] == "
      "pod.nodeSelector[key])', status: UnschedulableAndUnresolvable}]",
      "filter: {enabled: [{name: Fake}], disabled: [{name: NodeAffinity}]}");
}

class RandomExpressions {
 public:
  explicit RandomExpressions(uint32_t seed) : random_(seed) {}

  std::string Int(int depth) {
    if (depth == 0) {
      return Pick({"0", "3", "(-7)", "1000003", "node.free.cpu", "node.allocatable.memory",
                   "node.requested['example.com/gpu']", "node.nonZeroRequested.cpu", "size(node.pods)",
                   "node.free['example.com/none']", "pod.requests.cpu", "pod.requests.memory",
                   "size(node.name)", "size(node.pods.filter(p, p.labels.app == pod.labels.app))"});
    }
    return Fill(Pick({"(I + I)", "(I - I)", "(I * I)", "(I / I)", "(I % I)", "(-I)", "abs(I)", "min(I, I)",
                      "max(I, I)", "(B ? I : I)", "int(D)", "cel.bind(x, I, x * x - I)"}),
                depth);
  }

 private:
  std::string Pick(std::initializer_list<const char*> choices) {
    return choices.begin()[random_.Below(choices.size())];
  }

  std::string Fill(const std::string& form, int depth) {
    std::string text;
    for (const char c : form) {
      if (c == 'I') {
        text += Int(random_.Below(4) == 0 ? 0 : std::max(0, depth - 1));
      } else if (c == 'D') {
        text +=
            Fill(depth <= 1 ? "double(I)" : Pick({"(D / D)", "(D * 0.37)", "(D - D)", "min(D, D)", "abs(D)"}),
                 depth - 1);
      } else if (c == 'B') {
        text += Fill(
            depth <= 1
                ? Pick({"(I < I)", "(I == I)",
                        "(node.labels['topology.kubernetes.io/zone'] == 'z' + pod.labels.app.substring(1))"})
                : Pick({"(B && B)", "(B || B)", "!B", "(D >= D)", "(I != I)", "(I > D)", "(I <= I)"}),
            depth - 1);
      } else {
        text += c;
      }
    }
    return text;
  }

  framework::Random random_;
};

// An explanation's raw score comes from the columns, and its value from CEL's own evaluator.
TEST(Rules, GiveTheSameValuesForManyNodesAsForOne) {
  Workspace workspace;
  workspace.Put({"cluster.yaml", RandomCluster(1, {.nodes = 12, .running = 30, .pods = 4}).Yaml()});
  RandomExpressions expressions(1);
  size_t scores = 0;
  size_t errors = 0;
  for (int round = 0; round < 300; ++round) {
    const std::string expression = expressions.Int(1 + (round % 4));
    workspace.Put({"rule.yaml", test::Fake("score: \"" + expression + "\", normalizeScore: [{score: 0}]")});
    schedlab::Run run(workspace, {});
    run.Finish();
    const Result result = run.GetResult(/*explain=*/true);
    ASSERT_FALSE(HasErrors(result.diagnostics)) << expression << ": " << result.diagnostics[0].message;
    for (const PodResult& pod : result.pods) {
      bool has_failed = false;
      for (const NodeExplanation& node : pod.nodes.value()) {
        if (node.expressions.empty()) continue;
        has_failed |= node.expressions[0].value.starts_with("error");
        const auto score = std::ranges::find(node.scores, "Fake", &PluginScore::plugin);
        if (score == node.scores.end()) continue;
        ASSERT_EQ(std::to_string(score->raw), node.expressions[0].value) << expression;
        ++scores;
      }
      if (test::Feasible(pod).size() > 1)
        ASSERT_EQ(pod.status == PodOutcome::kError, has_failed) << expression;
      errors += has_failed ? 1 : 0;
    }
  }
  EXPECT_GT(scores, 2000U);
  EXPECT_GT(errors, 20U);
}

}  // namespace
}  // namespace schedlab::conformance
