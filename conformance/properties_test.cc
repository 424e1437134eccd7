// What must hold of any cluster, tried on seeded random ones.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "api/manifest.h"
#include "api/names.h"
#include "cluster/cluster.h"
#include "config/release.h"
#include "framework/random.h"
#include "plugins/in_tree.h"
#include "random_cluster.h"
#include "scheduler/profile.h"
#include "testing/scenario.h"

namespace schedlab::conformance {
namespace {

using cluster::Cluster;
using cluster::NodeId;
using cluster::PodId;

// Each node's verdict and scores for the pod, from the default profile.
std::vector<std::string> Judge(framework::Framework& profile, framework::Handle& handle, PodId pod) {
  framework::Cycle cycle = profile.Begin(handle, pod);
  EXPECT_TRUE(profile.RunPreFilter(cycle).status.ok());
  framework::Diagnosis diagnosis;
  cluster::NodeSet feasible = cycle.nodes().all();
  profile.RunFilter(cycle, 0, feasible.words(), diagnosis, framework::FilterMode::kRunAll);
  const std::vector<NodeId>& nodes = cycle.nodes().in_arrival_order();
  std::vector<int64_t> totals;
  EXPECT_TRUE(profile.RunScore(cycle, nodes, totals).ok());
  std::vector<std::string> lines;
  lines.reserve(nodes.size());
  for (size_t i = 0; i < nodes.size(); ++i)
    lines.push_back(fmt::format("{} {}", totals[i], diagnosis.StatusOf(nodes[i]).Message()));
  return lines;
}

framework::Framework DefaultProfile() {
  const config::Release& release = config::DefaultRelease();
  Diagnostics diagnostics;
  return scheduler::BuildProfiles(config::DefaultConfiguration(plugins::InTreeDialect()), release,
                                  plugins::InTreeRegistry(), diagnostics)
      ->front()
      .framework;
}

// core/cluster/cluster_test.cc recounts the pods of each domain. This covers the resource columns, and all
// that plugins keep from one cycle to the next.
TEST(Property, IndexesAgreeWithARecountAfterAddsAndRemoves) {
  for (uint32_t seed = 1; seed <= 4; ++seed) {
    const RandomCluster made(seed, {.nodes = 70, .pods = 120});
    const api::Manifest manifest = api::ReadManifest("random.yaml", made.Yaml());
    api::Objects objects;
    for (const api::DecodedObject& one : manifest.objects) objects.Add(one.object);
    const auto& pods = objects.All<api::Pod>();
    framework::Handle kept{.cluster = Cluster(objects), .random = framework::Random(seed)};
    for (const auto& pod : pods) kept.cluster.CreatePod(pod);
    framework::Framework profile = DefaultProfile();

    for (int step = 0; step < 400; ++step) {
      SCOPED_TRACE(fmt::format("seed {}, step {}", seed, step));
      const auto pod = static_cast<PodId>(kept.random.Below(pods.size()));
      if (kept.cluster.IsPlaced(pod)) {
        kept.cluster.Apply(store::Remove{pod});
        continue;
      }
      if (step % 10 == 0) {
        framework::Handle fresh{.cluster = Cluster(objects), .random = framework::Random(seed)};
        for (PodId id = 0; id < pods.size(); ++id)
          fresh.cluster.CreatePod(pods[id], kept.cluster.StateOf(id).node);
        framework::Framework fresh_profile = DefaultProfile();
        ASSERT_EQ(Judge(profile, kept, pod), Judge(fresh_profile, fresh, pod));
      }
      kept.cluster.Apply(store::Place{pod, static_cast<NodeId>(kept.random.Below(made.nodes.size()))});
    }

    std::vector<Room> used(made.nodes.size());
    for (PodId pod = 0; pod < pods.size(); ++pod) {
      if (kept.cluster.IsPlaced(pod)) used[kept.cluster.StateOf(pod).node] += made.pods[pod].needs;
    }
    for (NodeId node = 0; node < used.size(); ++node) {
      EXPECT_EQ(kept.cluster.Requested(cluster::kCpu)[node], used[node].milli_cpu);
      EXPECT_EQ(kept.cluster.Requested(cluster::kMemory)[node], used[node].mebibytes << 20);
      EXPECT_EQ(kept.cluster.Requested(*kept.cluster.pods().resources().Find(kGpu))[node], used[node].gpus);
      EXPECT_EQ(kept.cluster.Requested(cluster::kPods)[node], used[node].pods);
    }
  }
}

std::vector<std::string> Verdicts(const PodResult& pod) {
  std::vector<std::string> lines = {pod.message};
  for (const NodeExplanation& node : pod.nodes.value()) {
    std::string& line = lines.emplace_back(node.name);
    for (const FilterReason& reason : node.reasons) line += ", " + reason.message;
    for (const PluginScore& score : node.scores) line += fmt::format(", {} {}", score.plugin, score.weighted);
  }
  return lines;
}

std::vector<std::string> Choices(const PodResult& pod) {
  return pod.tie ? pod.tie->nodes : std::vector{pod.node};
}

// Each pod is decided again in a new run, whose input has the earlier ones on their nodes.
TEST(Property, SchedulingTogetherEqualsSchedulingOneByOne) {
  std::map<PodOutcome, int> seen;
  for (uint32_t seed = 1; seed <= 6; ++seed) {
    const RandomCluster made(seed, {.nodes = 7, .pods = 30});
    schedlab::Run together = test::Start(made.Yaml(), {.seed = seed});
    std::map<std::string, PodOutcome> decided;
    std::string placed = made.NodesYaml();
    for (bool done = false; !done;) {
      done = together.Advance(1).done;
      for (const PodResult& now : together.GetResult().pods) {
        if (decided.contains(now.name) && decided[now.name] == now.status) continue;
        SCOPED_TRACE(fmt::format("seed {}, pod {}", seed, now.name));
        ++seen[decided[now.name] = now.status];
        const RandomPod pod = test::Named(made.pods, now.name);
        const PodResult first = together.Explain("default", now.name).value();
        const PodResult alone = test::PodOf(test::Schedule(placed + pod.Yaml()), now.name);
        ASSERT_EQ(first.status, alone.status);
        ASSERT_EQ(Verdicts(first), Verdicts(alone));
        ASSERT_THAT(Choices(first), testing::UnorderedElementsAreArray(Choices(alone)));
        if (now.status == PodOutcome::kScheduled) placed += pod.Yaml(now.node);
      }
    }
    EXPECT_EQ(decided.size(), made.pods.size());
  }
  EXPECT_GT(seen[PodOutcome::kScheduled], 50);
  EXPECT_GT(seen[PodOutcome::kUnschedulable], 10);
}

void ExpectBestWasChosen(const PodResult& pod) {
  std::map<int64_t, std::vector<std::string>> by_total;
  for (const NodeExplanation& node : pod.nodes.value()) {
    if (node.verdict != Verdict::kFeasible) continue;
    int64_t total = 0;
    for (const PluginScore& score : node.scores) total += score.weighted;
    by_total[total].push_back(node.name);
  }
  ASSERT_FALSE(by_total.empty());
  EXPECT_THAT(by_total.rbegin()->second, testing::Contains(pod.node));
  if (!pod.victims.empty()) return;  // Its tie is among the candidates for preemption.
  EXPECT_THAT(Choices(pod), testing::UnorderedElementsAreArray(by_total.rbegin()->second));
}

// The message counts, for each node, the reasons of the first plugin that rejects it.
void ExpectReasonsAddUpToMessage(const PodResult& pod) {
  std::map<std::string, int> counts;
  for (const NodeExplanation& node : pod.nodes.value()) {
    EXPECT_EQ(node.verdict, Verdict::kFiltered);
    for (const FilterReason& reason : node.reasons) {
      if (reason.plugin == node.reasons.front().plugin) ++counts[reason.message];
    }
  }
  std::vector<std::string> entries;
  entries.reserve(counts.size());
  for (const auto& [message, count] : counts) entries.push_back(fmt::format("{} {}", count, message));
  std::ranges::sort(entries);
  EXPECT_THAT(pod.message, testing::StartsWith(fmt::format("0/{} nodes are available: {}.", pod.nodes->size(),
                                                           api::Join(entries, ", "))));
}

TEST(Property, AnExplanationAgreesWithItsDecision) {
  std::map<std::string, int> seen;
  for (uint32_t seed = 1; seed <= 8; ++seed) {
    // The last is large enough for the scheduler to look at a sample of its nodes.
    const RandomCluster made(seed,
                             {.nodes = seed < 8 ? 10U : 180U, .running = 20, .pods = 40, .priorities = true});
    for (const PodResult& pod : test::Schedule(made.Yaml(), {.seed = seed}).pods) {
      SCOPED_TRACE(fmt::format("seed {}, pod {}", seed, pod.name));
      if (pod.status == PodOutcome::kScheduled) {
        ExpectBestWasChosen(pod);
        ++seen[pod.victims.empty() ? "placed" : "placed by preemption"];
        if (std::ranges::count(pod.nodes.value(), Verdict::kNotExamined, &NodeExplanation::verdict) > 0)
          ++seen["placed from a sample"];
      } else if (pod.status == PodOutcome::kUnschedulable) {
        ExpectReasonsAddUpToMessage(pod);
        ++seen["unschedulable"];
      }
    }
  }
  for (const char* kind : {"placed", "placed by preemption", "placed from a sample", "unschedulable"})
    EXPECT_GE(seen[kind], 5) << kind;
}

TEST(Property, NoPlacementOverfillsANode) {
  int victims = 0;
  for (uint32_t seed = 1; seed <= 25; ++seed) {
    const RandomCluster made(seed, {.nodes = 8, .running = 16, .pods = 50, .priorities = true});
    std::map<std::string, std::string> node_of;
    for (const RandomPod& pod : made.pods) node_of[pod.name] = pod.node;
    schedlab::Run run = test::Start(made.Yaml(), {.seed = seed});
    run.Finish();
    for (const PodResult& pod : run.GetResult().pods) {
      node_of[pod.name] = pod.status == PodOutcome::kScheduled ? pod.node : "";
      victims += pod.status == PodOutcome::kPreempted ? 1 : 0;
    }
    for (const RandomNode& node : made.nodes) {
      Room used;
      for (const RandomPod& pod : made.pods) {
        if (node_of[pod.name] == node.name) used += pod.needs;
      }
      EXPECT_TRUE(used.FitsIn(node.room)) << "seed " << seed << ", node " << node.name;
    }
  }
  EXPECT_GT(victims, 25);
}

}  // namespace
}  // namespace schedlab::conformance
