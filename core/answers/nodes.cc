#include "answers/nodes.h"

#include <fmt/format.h>

#include "answers/census.h"
#include "api/forms.h"
#include "api/well_known.h"
#include "autoscaler/census.h"
#include "result/summarize.h"

namespace schedlab {
namespace {

using cluster::ResourceId;

// By resource: the median request of the pods on these nodes, but for the nodes' own. Empty without such a
// pod.
std::vector<int64_t> TypicalPod(const cluster::Cluster& cluster, const std::vector<cluster::NodeId>& nodes) {
  std::vector<std::vector<int64_t>> requests(cluster.pods().resources().size());
  for (const cluster::NodeId node : nodes) {
    for (const cluster::PodId id : cluster.PodsOn(node)) {
      const cluster::PodInfo& pod = cluster.pods()[id];
      for (ResourceId resource = 0; resource < requests.size() && !pod.pod->BelongsToNode(); ++resource)
        requests[resource].push_back(AmountOf(pod.requests.held, resource));
    }
  }
  std::vector<int64_t> typical;
  for (std::vector<int64_t>& amounts : requests) {
    if (amounts.empty()) break;
    const auto middle = amounts.begin() + ((std::ssize(amounts) - 1) / 2);
    std::ranges::nth_element(amounts, middle);
    typical.push_back(*middle);
  }
  return typical;
}

// Cpu, memory and pods first.
std::vector<std::string> ResourcesOf(const cluster::Cluster& cluster, cluster::NodeId node) {
  std::vector<std::string> names = {std::string(api::kCpu), std::string(api::kMemory),
                                    std::string(api::kPods)};
  for (const auto& [name, amount] : cluster.nodes()[node].allocatable) {
    const bool counts = name == api::kEphemeralStorage
                            ? cluster.Requested(cluster::kEphemeralStorage)[node] > 0
                            : api::IsScalarResource(name) && !name.starts_with("attachable-volumes-");
    if (counts && !amount.IsZero()) names.push_back(name);
  }
  return names;
}

NodeUsage UsageOfNode(const cluster::Cluster& cluster, cluster::NodeId id,
                      const std::vector<int64_t>& typical, std::optional<double> price) {
  const api::Node& node = cluster.nodes()[id];
  NodeUsage usage{.name = node.metadata.name, .zone = std::string(api::ZoneOf(node).second), .cost = price};
  double fullest = 0;
  for (const std::string& name : ResourcesOf(cluster, id)) {
    const std::optional<ResourceId> column = cluster.pods().resources().Find(name);
    ResourceBalance& one = usage.resources.emplace_back(ResourceBalance{name});
    one.allocatable = column ? cluster.Allocatable(*column)[id] : node.allocatable.Get(name).Value();
    one.requested = column ? cluster.Requested(*column)[id] : 0;
    one.free = std::max<int64_t>(0, one.allocatable - one.requested);
    const bool every_pod_needs_it = name == api::kCpu || name == api::kMemory || name == api::kPods;
    const int64_t wanted = column && *column < typical.size() ? typical[*column] : 0;
    if (one.free < std::max<int64_t>(wanted, every_pod_needs_it ? 1 : 0)) usage.ran_out.push_back(name);
    if (one.allocatable > 0 && name != api::kPods)
      fullest = std::max(fullest, 1 - (static_cast<double>(one.free) / static_cast<double>(one.allocatable)));
  }
  for (ResourceBalance& one : usage.resources) {
    if (!usage.ran_out.empty() && !api::Contains(usage.ran_out, one.resource)) one.stranded = one.free;
  }
  if (price) usage.idle_cost = *price * (1 - fullest);
  return usage;
}

void AddToPool(const NodeUsage& node, PoolUsage& pool) {
  ++pool.nodes;
  for (const ResourceBalance& one : node.resources) {
    auto sum = std::ranges::find(pool.resources, one.resource, &ResourceBalance::resource);
    if (sum == pool.resources.end()) sum = pool.resources.insert(sum, {one.resource});
    for (const auto member : {&ResourceBalance::allocatable, &ResourceBalance::requested,
                              &ResourceBalance::free, &ResourceBalance::stranded})
      (*sum).*member += std::min(one.*member, INT64_MAX - std::max<int64_t>(0, (*sum).*member));
  }
  if (!node.cost) return;
  *pool.cost += *node.cost;
  *pool.idle_cost += *node.idle_cost;
}

PoolUsage HeadOf(const autoscaler::Pool& pool) {
  constexpr std::array kSources = {"NodePool", "status", "flag"};
  PoolUsage usage{.name = pool.name, .found_by = std::string(pool.label)};
  if (pool.is_managed()) usage.managed_by = pool.karpenter ? "Karpenter" : "cluster-autoscaler";
  if (pool.price) usage.cost = usage.idle_cost = 0;
  if (!pool.is_autoscaled()) return usage;
  usage.min = pool.bounds->min;
  usage.max = pool.bounds->max;
  usage.bounds_from = kSources.at(static_cast<size_t>(pool.bounds_from));
  return usage;
}

}  // namespace

std::string FormatAmount(const std::string& resource, int64_t amount) {
  if (resource == api::kCpu)
    return fmt::format("{:.{}f}", static_cast<double>(amount) / 1000,
                       amount % 1000 == 0 ? 0
                       : amount < 10'000  ? 2
                                          : 1);
  if (amount == 0 ||
      (resource != api::kMemory && resource != api::kEphemeralStorage && !api::IsHugePageResource(resource)))
    return std::to_string(amount);
  const double mib = static_cast<double>(amount) / (1 << 20);
  return mib < 1024 ? fmt::format("{:.0f}Mi", mib) : fmt::format("{:.1f}Gi", mib / 1024);
}

std::optional<NodesReport> MeasureNodes(const Run& run, const NodesQuestion& question,
                                        const OnProgress& on_progress) {
  Run base = run;
  if (!answers::Settle(base, [&] { return !on_progress || on_progress(0, 0); })) return std::nullopt;
  Result result = base.GetResult();
  NodesReport report{result.kubernetes, result.seed, std::move(result.diagnostics)};
  if (base.simulation() == nullptr) return report;
  const cluster::Cluster& cluster = base.simulation()->cluster();
  const autoscaler::Pools& pools = base.simulation()->pools();
  if (!question.pool.empty() && pools.IndexOf(question.pool) == autoscaler::Pools::kNone) {
    report.diagnostics.push_back(
        {.code = "bad-question",
         .message = "there is no pool " + api::Quote(api::Mention(question.pool, api::IsLabelValue))});
    return report;
  }
  result::NoteMissingBounds(pools, report.diagnostics);

  const autoscaler::Census census(pools, cluster.nodes());
  const std::vector<int64_t> anywhere = TypicalPod(cluster, cluster.nodes().in_arrival_order());
  report.cost = 0;
  const auto add = [&](PoolUsage pool, const std::vector<cluster::NodeId>& nodes,
                       std::optional<double> price) {
    if (!question.pool.empty() && pool.name != question.pool) return;
    const std::vector<int64_t> typical = TypicalPod(cluster, nodes);
    for (const cluster::NodeId node : nodes) {
      NodeUsage& usage =
          report.nodes.emplace_back(UsageOfNode(cluster, node, typical.empty() ? anywhere : typical, price));
      usage.pool = pool.name;
      AddToPool(usage, pool);
    }
    if (!nodes.empty())
      report.cost = report.cost && pool.cost ? std::optional(*report.cost + *pool.cost) : std::nullopt;
    report.pools.push_back(std::move(pool));
  };
  for (size_t pool = 0; pool < pools.all().size(); ++pool)
    add(HeadOf(pools[pool]), census[pool].nodes, pools[pool].price);
  std::vector<cluster::NodeId> others = cluster.nodes().in_arrival_order();
  std::erase_if(others,
                [&](cluster::NodeId node) { return census.PoolOf(node) != autoscaler::Pools::kNone; });
  if (!others.empty()) add({}, others, std::nullopt);
  if (report.nodes.empty()) report.cost.reset();
  return report;
}

}  // namespace schedlab
