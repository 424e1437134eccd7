// Seeded scenarios in which pods compete for devices while slices, classes and nodes change, held to what a
// fresh start gives.
#include "framework/random.h"
#include "plugins/dynamic_resources/testing.h"
#include "suite/cache_check.h"

namespace schedlab::conformance {
namespace {

class DeviceScenario {
 public:
  explicit DeviceScenario(uint32_t seed) : random_(seed) {}

  std::string Start() {
    std::string yaml = Class();
    for (size_t node = 0; node < kNodes; ++node)
      yaml += test::Node(fmt::format("n{}", node), fmt::format("rack: r{}", node % 2)) + Slice(node);
    for (size_t kind = 0; kind < kKinds; ++kind) yaml += Template(kind) + Deployment(kind);
    return yaml + Slice(kNodes) + Slice(kNodes + 1);
  }

  std::string Step() {
    const size_t node = random_.Below(kNodes);
    const size_t kind = random_.Below(kKinds);
    const auto apply = [](const std::string& document) { return "{apply: " + document.substr(4) + "}"; };
    switch (random_.Below(8)) {
      case 0:
        return apply(Class());
      case 1:
      case 2:
        return apply(Slice(random_.Below(kNodes + 2)));
      case 3:
        return fmt::format("{{label: {{node: n{}, set: {{rack: r{}}}}}}}", node, random_.Below(2));
      case 4:
        return fmt::format("{{delete: {{pods: {{app: w{}}}}}}}", kind);
      case 5:
        return "{addNodes: {like: n0}}";
      default:
        return fmt::format("{{scale: {{workload: deployment/w{}, replicas: {}}}}}", kind, random_.Below(7));
    }
  }

 private:
  static constexpr size_t kNodes = 4;
  static constexpr size_t kKinds = 4;

  std::string Class() {
    return test::AnyClass(
        test::Selecting(fmt::format("device.attributes['d.io'].bus != {}", 2 + random_.Below(3))) +
        (random_.Below(3) == 0 ? "" : ", extendedResourceName: d.io/gpu"));
  }

  // Those after the nodes' own serve a rack each.
  std::string Slice(size_t index) {
    std::string devices;
    for (size_t left = 1 + random_.Below(4); left > 0; --left) {
      devices += fmt::format("{{name: g{}, attributes: {{bus: {{int: {}}}}}{}}}, ", left, random_.Below(3),
                             random_.Below(6) == 0 ? ", taints: [{key: hot, effect: NoSchedule}]" : "");
    }
    const std::string reach =
        index < kNodes
            ? fmt::format("nodeName: n{}", index)
            : fmt::format(
                  "nodeSelector: {{nodeSelectorTerms: [{{matchExpressions: [{{key: rack, operator: In, "
                  "values: [r{}]}}]}}]}}",
                  index % 2);
    return test::Slice(fmt::format("s{}", index), devices,
                       {reach, fmt::format("name: p{}, generation: 1, resourceSliceCount: 1", index)});
  }

  static std::string Template(size_t kind) {
    const std::string one = "requests: [" + test::Exactly("r") + "]";
    const std::string pair =
        "requests: [" + test::Exactly("r", "count: 2") + "], constraints: [{matchAttribute: d.io/bus}]";
    const std::string choice =
        "requests: [{name: r, firstAvailable: [{name: a, deviceClassName: any, count: 3}, {name: b, "
        "deviceClassName: any}]}]";
    return test::Resource("ResourceClaimTemplate", fmt::format("t{}", kind),
                          "spec: {spec: {devices: {" + std::array{one, pair, choice, one}[kind] + "}}}");
  }

  // The last asks for an extended resource instead.
  std::string Deployment(size_t kind) {
    const bool extended = kind + 1 == kKinds;
    return test::Doc(
        "apps/v1", "Deployment",
        fmt::format(
            "metadata: {{name: w{0}}}, spec: {{replicas: {1}, selector: {{matchLabels: {{app: w{0}}}}}, "
            "template: {{metadata: {{labels: {{app: w{0}}}}}, spec: {{containers: [{{name: c, image: app, "
            "resources: "
            "{{limits: {{cpu: 500m{2}}}}}}}], resourceClaims: [{3}]}}}}}}",
            kind, random_.Below(5), extended ? ", d.io/gpu: 1" : "",
            extended ? "" : fmt::format("{{name: c, resourceClaimTemplateName: t{}}}", kind)));
  }

  framework::Random random_;
};

// Returns how many devices are held.
size_t CheckHolders(const cluster::Cluster& cluster) {
  size_t results = 0;
  cluster.store().ForEach<api::ResourceClaim>([&](const api::Ref<api::ResourceClaim>& claim) {
    if (claim->status.allocation) results += claim->status.allocation->results.size();
  });
  size_t held = 0;
  for (cluster::DeviceId id = 0; id < cluster.devices().id_limit(); ++id)
    held += cluster.devices().UseOf(id).taken() ? 1 : 0;
  EXPECT_EQ(held, results) << "a device has two holders, or the index has lost one";
  return held;
}

TEST(Caches, AgreeWithAFreshStartAmongDevices) {
  size_t held = 0;
  for (uint32_t seed = 1; seed <= 18; ++seed) {
    DeviceScenario scenario(seed);
    std::string taken = scenario.Start();
    schedlab::Run run = test::Start(taken, {.kubernetes = std::array{"1.34", "1.35", "1.36"}[seed % 3]});
    ASSERT_FALSE(HasErrors(run.input().diagnostics));
    const schedlab::Run unused = run;
    for (size_t steps = 0; steps <= 15; ++steps) {
      ASSERT_EQ(FinishCheckingCaches(run, unused), "") << "seed " << seed << "\n" << taken;
      ASSERT_THAT(run.simulation()->checkpoints(), testing::SizeIs(steps + 1)) << taken;
      held += CheckHolders(run.simulation()->cluster());
      const std::string step = scenario.Step();
      taken += "- " + step + "\n";
      run.Then("[" + step + "]");
    }
  }
  EXPECT_GT(held, 1000);
}

}  // namespace
}  // namespace schedlab::conformance
