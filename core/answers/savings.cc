#include "answers/savings.h"

#include <fmt/format.h>

#include "answers/census.h"
#include "api/forms.h"
#include "api/names.h"
#include "autoscaler/census.h"
#include "document/text.h"
#include "result/json.h"
#include "result/summarize.h"
#include "simulation/afresh.h"

namespace schedlab {
namespace {

using simulation::Afresh;

// Time for some thousands of nodes to be drained one after another.
constexpr const char* kTimeToShrink = R"([{"wait": "72h"}])";
// No pool is cut into more nodes for each of its own.
constexpr double kHighestSizeRatio = 64;

// These two return what is wrong, or an empty string.
std::string ReadAmounts(std::string_view text, Afresh::Size& size) {
  for (std::string part : api::Split(text, ",")) {
    std::erase(part, ' ');
    std::string_view value = part;
    const std::string_view key = document::Take(value, '=');
    const std::optional<api::Quantity> amount = api::Quantity::Parse(value);
    if (key == "price") {
      size.price = api::ParseDecimal(value);
      if (size.price.value_or(-1) < 0) return "price must be a number such as 0.768";
    } else if (!api::IsScalarResource(key) && !document::IsOneOf(key, "cpu memory pods ephemeral-storage")) {
      return "write it as POOL:cpu=16,memory=64Gi, perhaps with pods, price or an extended resource";
    } else if (!amount || *amount <= api::Quantity()) {
      return fmt::format("{} must be a quantity above 0, such as 16 or 64Gi", key);
    } else {
      size.allocatable[key] = *amount;
    }
  }
  return size.allocatable.empty() ? "give a resource, as in POOL:cpu=16,memory=64Gi" : "";
}

std::string ReadSize(std::string_view text, const simulation::Simulation& simulation, Afresh& afresh,
                     std::vector<std::string>& changes) {
  const std::string name(document::Take(text, ':'));
  const autoscaler::Pools& pools = simulation.input().pools;
  const cluster::NodeTable& nodes = simulation.initial_cluster().nodes();
  const size_t index = pools.IndexOf(name);
  Afresh::Size size;
  if (std::string problem = ReadAmounts(text, size); !problem.empty()) return problem;
  if (index == autoscaler::Pools::kNone) return "there is no such pool";
  if (pools[index].karpenter) return "Karpenter chooses the sizes of that pool's nodes";
  if (afresh.sizes.contains(name)) return "that pool is named twice";
  const autoscaler::Census census(pools, nodes);
  if (census[index].nodes.empty()) return "the input has no node of that pool";
  const api::Node& old = nodes[census[index].nodes[0]];
  const double ratio = simulation::SizeRatio(old, size.allocatable);
  if (ratio <= 0 || ratio > kHighestSizeRatio)
    return "such nodes would be far smaller than the pool's own; is a unit missing?";

  std::vector<std::string> amounts;
  for (const auto& [resource, amount] : size.allocatable)
    amounts.push_back(fmt::format("{} {}", amount.ToString(), resource));
  changes.push_back(fmt::format("nodes of {} in {}", api::Join(amounts, ", "), name));
  if (!size.price && pools[index].price) {
    size.price = *pools[index].price / ratio;
    changes.back() += fmt::format(", taken to cost {} an hour in proportion", FormatCost(*size.price));
  }
  afresh.sizes[name] = std::move(size);
  return {};
}

Afresh ReadChanges(const SavingsQuestion& question, const simulation::Simulation& simulation, Savings& out) {
  Afresh afresh;
  const auto refuse = [&](std::string why) {
    out.diagnostics.push_back({.code = "bad-question", .message = std::move(why)});
  };
  for (const char* strategy : {"MostAllocated", "LeastAllocated"}) {
    if (api::ToLower(question.scoring) == api::ToLower(strategy))
      out.changes.push_back(afresh.scoring = strategy);
  }
  if (afresh.scoring.empty() && !question.scoring.empty())
    refuse("the scoring must be MostAllocated or LeastAllocated");
  for (const std::string& size : question.sizes) {
    if (const std::string problem = ReadSize(size, simulation, afresh, out.changes); !problem.empty())
      refuse(fmt::format("size {}: {}", api::Quote(size), problem));
  }
  return afresh;
}

// Nodes of another size have another price. In this form an unchanged price rounds as it does in a run.
std::optional<double> CostChange(const PoolResult& before, const PoolResult& after) {
  if (!before.price || !after.price) return std::nullopt;
  const auto nodes_before = static_cast<double>(before.nodes);
  return (*after.price * (static_cast<double>(after.nodes) - nodes_before)) +
         ((*after.price - *before.price) * nodes_before);
}

Packing PackingOf(const simulation::Simulation& simulation, const Packing* today) {
  const cluster::Cluster& cluster = simulation.cluster();
  Packing packing{.nodes = cluster.nodes().count(),
                  .unplaced = answers::WaitingPods(cluster).size(),
                  .pools = result::SummarizePools(simulation, cluster)};
  double memory = 0;
  cluster.nodes().all().ForEach([&](cluster::NodeId node) {
    packing.cpu += static_cast<double>(cluster.Allocatable(cluster::kCpu)[node]) / 1000;
    memory += static_cast<double>(cluster.Allocatable(cluster::kMemory)[node]);
  });
  packing.memory = static_cast<int64_t>(std::clamp(memory, 0.0, 9e18));
  packing.cost = CostOf(packing.pools);
  for (size_t i = 0; i < packing.pools.size(); ++i) {
    PoolResult& pool = packing.pools[i];
    const PoolResult& before = today != nullptr && i < today->pools.size() ? today->pools[i] : pool;
    pool.added = pool.nodes - std::min(pool.nodes, before.nodes);
    pool.removed = before.nodes - std::min(pool.nodes, before.nodes);
    pool.cost_change = CostChange(before, pool);
  }
  return packing;
}

// Nothing if it was cancelled.
std::optional<Packing> Repack(const Run& base, Afresh afresh, const std::function<bool()>& go_on,
                              Savings& out) {
  RunOptions options = base.options();
  options.webhooks = base.input().settings.webhooks;
  options.afresh = std::make_shared<const Afresh>(std::move(afresh));
  Run run(base.workspace(), options);
  run.Then(kTimeToShrink);
  if (!answers::Settle(run, go_on)) return std::nullopt;
  for (const Diagnostic& one : run.simulation()->history().diagnostics) {
    if (std::ranges::count(out.diagnostics, one.code, &Diagnostic::code) == 0) out.diagnostics.push_back(one);
  }
  return PackingOf(*run.simulation(), &*out.today);
}

std::string WhyNoSavings(const simulation::Simulation& simulation) {
  if (simulation.input().scheduler_only) return "under schedulerOnly no pool shrinks";
  return simulation.pools().all().empty()
             ? "no node belongs to a pool, so none can go; describe them with NodePools"
             : "";
}

}  // namespace

std::optional<Savings> MeasureSavings(const Run& run, const SavingsQuestion& question,
                                      const OnProgress& on_progress) {
  constexpr size_t kStates = 3;
  size_t done = 0;
  const std::function<bool()> go_on = [&] { return !on_progress || on_progress(done, kStates); };
  Run base = run;
  if (!answers::Settle(base, go_on)) return std::nullopt;
  Result result = base.GetResult();
  Savings out{result.kubernetes, result.seed, std::move(result.diagnostics)};
  if (base.simulation() == nullptr) return out;
  const simulation::Simulation& simulation = *base.simulation();
  const size_t earlier = out.diagnostics.size();
  Afresh changes = ReadChanges(question, simulation, out);
  if (std::string why = WhyNoSavings(simulation); !why.empty())
    out.diagnostics.push_back({.code = "bad-question", .message = std::move(why)});
  if (out.diagnostics.size() > earlier) return out;

  std::erase_if(out.diagnostics, [](const Diagnostic& one) { return one.code == "unknown-bounds"; });
  if (!std::ranges::all_of(simulation.pools().all(), &autoscaler::Pool::is_managed)) {
    out.diagnostics.push_back({Severity::kNote, "unknown-bounds",
                               "for this question, a pool without bounds may shrink to nothing, and grow no "
                               "further than it is today"});
  }
  out.today = PackingOf(simulation, nullptr);
  ++done;
  out.afresh = Repack(base, {}, go_on, out);
  if (!out.afresh) return std::nullopt;
  if (out.changes.empty()) return out;
  ++done;
  out.changed = Repack(base, std::move(changes), go_on, out);
  return out.changed ? std::optional(std::move(out)) : std::nullopt;
}

}  // namespace schedlab
