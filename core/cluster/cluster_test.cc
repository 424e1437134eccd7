#include "cluster/cluster.h"

#include <set>

#include "apiserver/testing.h"
#include "framework/random.h"
#include "testing/scenario.h"

namespace schedlab::cluster {
namespace {

using test::Node;
using test::Pod;
using ::testing::ElementsAre;

class ClusterTest : public ::testing::Test {
 protected:
  Cluster Load(const std::string& yaml) {
    input_.emplace(yaml);
    EXPECT_FALSE(HasErrors(input_->diagnostics));
    return Cluster(input_->admitted.objects);
  }
  const std::vector<api::Ref<api::Pod>>& pods() const { return input_->All<api::Pod>(); }

 private:
  std::optional<apiserver::Applied> input_;
};

TEST_F(ClusterTest, NodesGoRoundTheZonesInOrderOfArrival) {
  const std::string zone = "topology.kubernetes.io/zone: ";
  const Cluster cluster =
      Load(Node("b1", zone + "b") + Node("b2", zone + "b") + Node("bare") + Node("b3", zone + "b") +
           Node("old", zone + "b, failure-domain.beta.kubernetes.io/zone: a") +
           Node("far", zone + "b, topology.kubernetes.io/region: far"));
  std::vector<std::string> names;
  cluster.nodes().all().ForEach([&](NodeId node) { names.push_back(cluster.nodes().NameOf(node)); });
  EXPECT_THAT(names, ElementsAre("b1", "bare", "old", "far", "b2", "b3"));
}

TEST_F(ClusterTest, AForkGoesItsOwnWay) {
  Cluster original = Load(Node("a") + Pod("web", {.labels = "app: web", .requests = "cpu: 1"}));
  const PodId web = original.CreatePod(pods()[0]);
  const GroupId group = original.groups().GroupOf({{api::LabelSelector(), {"default"}}});
  const Partition& hosts = original.nodes().ByNode().whole();
  const DomainCounts& counts = original.Count(group, hosts, Terminating::kCounted);

  Cluster fork = original;
  fork.Apply(store::Place{web, 0});
  fork.CreatePod(pods()[0], 0);
  EXPECT_EQ(fork.Requested(kCpu)[0], 2000);
  EXPECT_EQ(fork.Count(group, hosts, Terminating::kCounted).total(), 2);
  EXPECT_EQ(original.Requested(kCpu)[0], 0);
  EXPECT_EQ(counts.total(), 0);
  EXPECT_EQ(original.Count(group, hosts, Terminating::kIgnored).total(), 0);
}

TEST_F(ClusterTest, PodsOfOneBroodHaveOneController) {
  const auto owned = [](const std::string& name, const std::string& owner) {
    return Pod(name,
               {.labels = "app: web",
                .metadata = "ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, controller: true, "
                            "uid: u, name: " +
                            owner + "}]"});
  };
  Cluster cluster =
      Load(owned("a", "one") + owned("b", "two") + Pod("c", {.labels = "app: web"}) + owned("d", "one"));
  std::vector<uint32_t> broods;
  for (const auto& pod : pods()) broods.push_back(cluster.pods().TraitsOf(cluster.CreatePod(pod)).brood);
  EXPECT_THAT(broods, ElementsAre(1, 2, 0, 1));
}

TEST_F(ClusterTest, ANodeKeepsItsIdAndACountItsPlaceWhileOthersComeAndGo) {
  const std::string zone = "topology.kubernetes.io/zone: ";
  Cluster cluster =
      Load(Node("a1", zone + "a") + Node("b1", zone + "b") + Node("a2", zone + "a") + Pod("web"));
  const NodeId held = cluster.nodes().Find("a2");
  cluster.CreatePod(pods()[0], held);
  const GroupId group = cluster.groups().GroupOf({{api::LabelSelector(), {"default"}}});
  const auto count = [&]() -> const DomainCounts& {
    return cluster.Count(group, cluster.nodes().TopologyOf("topology.kubernetes.io/zone").whole(),
                         Terminating::kCounted);
  };
  const DomainCounts* before = &count();
  EXPECT_EQ(before->min(), 0);

  const api::Ref<api::Node> b1 = cluster.nodes().RefTo(cluster.nodes().Find("b1"));
  cluster.Delete(b1);
  EXPECT_EQ(count().min(), 1);
  cluster.Delete(cluster.nodes().RefTo(cluster.nodes().Find("a1")));
  cluster.Put(b1);
  EXPECT_EQ(cluster.nodes().Find("a2"), held);
  EXPECT_EQ(cluster.nodes().Find("b1"), 3);
  EXPECT_EQ(cluster.nodes().order().At(0), held);
  EXPECT_EQ(&count(), before);
  EXPECT_EQ(before->min(), 0);
}

TEST(NodeOrder, AgreesWithAPlainListAsNodesComeAndGo) {
  framework::Random random(7);
  NodeOrder order;
  std::vector<NodeId> plain;
  std::vector<std::string> zones;  // By node.
  for (int step = 0; step < 3000; ++step) {
    if (random.Below(24) >= plain.size()) {
      plain.push_back(zones.size());
      order.Add(plain.back(), {"", zones.emplace_back(std::to_string(random.Below(4)))});
      continue;
    }
    const auto gone = plain.begin() + static_cast<ptrdiff_t>(random.Below(plain.size()));
    const auto zone_of = [&](NodeId node) { return zones[node]; };
    std::set<std::string> earlier;
    std::ranges::transform(plain.begin(), gone, std::inserter(earlier, earlier.end()), zone_of);
    // If it is its zone's first, the next of that zone goes ahead of every later zone.
    const auto next = std::ranges::find(gone + 1, plain.end(), zones[*gone], zone_of);
    const auto later =
        std::find_if(gone + 1, next, [&](NodeId node) { return !earlier.contains(zones[node]); });
    if (next != plain.end() && !earlier.contains(zones[*gone])) std::rotate(later, next, next + 1);
    order.Remove(*gone);
    plain.erase(gone);
    if (step % 3 == 0) ASSERT_EQ(order.arrivals(), plain) << "step " << step;
  }
}

struct Question {
  api::LabelSelector selector;
  std::string key;
  Terminating terminating;
};

void ExpectAgreesWithRecount(const Cluster& cluster, const Question& question) {
  const Topology& topology = cluster.nodes().TopologyOf(question.key);
  std::map<DomainId, int32_t> plain;
  topology.labelled().ForEach([&](NodeId node) {
    int32_t& count = plain[topology.DomainOf(node)];
    for (const PodId id : cluster.PodsOn(node)) {
      const api::ObjectMeta& pod = cluster.pods()[id].pod->metadata;
      const bool counted = question.terminating == Terminating::kCounted || !cluster.StateOf(id).terminating;
      if (counted && pod.namespace_name == "default" && question.selector.Matches(pod.labels)) ++count;
    }
  });
  const auto least = [&] {
    return std::ranges::min_element(plain, {}, [](auto entry) { return entry.second; })->second;
  };

  const GroupId group = cluster.groups().GroupOf({{question.selector, {"default"}}});
  const DomainCounts& counts = cluster.Count(group, topology.whole(), question.terminating);
  ASSERT_EQ(counts.min(), least());
  for (auto& [domain, count] : plain) {
    ASSERT_EQ(counts.InDomain(domain), count);
    for (const int32_t change : {-1, 1, 3}) {
      count += change;
      ASSERT_EQ(counts.MinIf(domain, change), least());
      count -= change;
    }
  }
}

TEST_F(ClusterTest, CountsAgreeWithAPlainRecountUnderRandomChanges) {
  framework::Random random(7);
  const auto any = [&](size_t limit) { return std::to_string(random.Below(limit)); };
  std::string yaml;
  for (int i = 0; i < 70; ++i) yaml += Node("n" + std::to_string(i), i % 9 == 0 ? "" : "zone: z" + any(3));
  for (int i = 0; i < 150; ++i) {
    yaml += Pod("p" + std::to_string(i), {.labels = "app: a" + any(4) + ", tier: t" + any(2),
                                          .requests = "cpu: " + any(900) + "m",
                                          .metadata = i % 5 == 0 ? "namespace: other" : ""});
  }
  Cluster cluster = Load(yaml);
  const std::vector<Question> questions = {
      {{{{"app", "a1"}}}, "zone", Terminating::kCounted},
      {{{{"tier", "t0"}}, {{"app", "In", {"a0", "a2", "a2"}}}},
       "kubernetes.io/hostname",
       Terminating::kIgnored},
      {{{}, {{"app", "NotIn", {"a3"}}}}, "zone", Terminating::kIgnored},
      {{{{"app", "a1"}, {"tier", "t1"}}}, "zone", Terminating::kCounted},
  };
  for (size_t step = 0; step < 600; ++step) {
    if (step < pods().size()) cluster.CreatePod(pods()[step]);
    const auto pod = static_cast<PodId>(random.Below(cluster.end_of_pods()));
    if (!cluster.IsPlaced(pod)) {
      cluster.Apply(store::Place{pod, static_cast<NodeId>(random.Below(70))});
    } else {
      cluster.Apply(random.Below(3) == 0 ? store::Change(store::Terminate{pod}) : store::Remove{pod});
    }
    // Each question is first asked of a fuller cluster than the one before it.
    for (size_t i = 0; i < questions.size() && i * 60 <= step && step % 10 == 0; ++i) {
      ASSERT_NO_FATAL_FAILURE(ExpectAgreesWithRecount(cluster, questions[i])) << "step " << step;
    }
  }
  for (NodeId node = 0; node < 70; ++node) {
    int64_t cpu = 0;
    for (const PodId pod : cluster.PodsOn(node)) cpu += AmountOf(cluster.pods()[pod].requests.held, kCpu);
    EXPECT_EQ(cluster.Requested(kCpu)[node], cpu);
    EXPECT_EQ(cluster.Requested(kPods)[node], std::ssize(cluster.PodsOn(node)));
  }
}

}  // namespace
}  // namespace schedlab::cluster
